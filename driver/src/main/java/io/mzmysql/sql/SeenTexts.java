package io.mzmysql.sql;

import java.util.Arrays;

/**
 * Tells whether a text was met lately. It errs now and then in both ways, also since threads share
 * it without a lock.
 */
final class SeenTexts {
  private static final int BITS = 16;
  private static final int MOST_TEXTS = 1 << (BITS - 4);
  private static final int MIX = 0x9E3779B9;

  private final boolean[] seen = new boolean[1 << BITS];
  private int count;

  /** Notes a text, and returns whether it was noted before. */
  boolean again(String text) {
    int place = (text.hashCode() * MIX) >>> (Integer.SIZE - BITS);
    if (seen[place]) {
      return true;
    }
    if (++count > MOST_TEXTS) {
      Arrays.fill(seen, false);
      count = 0;
    }
    seen[place] = true;
    return false;
  }
}
