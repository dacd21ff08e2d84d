package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;

/**
 * The syllables of {@code euckr} whose second byte is a Latin letter. Under {@code euckr_korean_ci}
 * MySQL's {@code =} and indexes ignore that letter's case and its sort does not, so they have no
 * one order.
 */
public final class ExtendedHangul {
  private ExtendedHangul() {}

  /** Refuses to make a key of text that holds one. */
  public static void requireNone(String text, Collation collation) {
    requireNotInBoth(text, text, collation);
  }

  /** Against any other character, the letter's case decides nothing. */
  static void requireNotInBoth(String a, String b, Collation collation) {
    if (collation.characterSet() == CharacterSet.EUCKR
        && !collation.comparesCodes()
        && isIn(a)
        && isIn(b)) {
      throw SqlError.unsupported(
          "comparing Hangul past KS X 1001 under %s, as opposed to euckr_bin".formatted(collation));
    }
  }

  private static boolean isIn(String text) {
    byte[] bytes = CharacterSet.EUCKR.encode(text);
    for (int at = 0; at + 1 < bytes.length; at += bytes[at] < 0 ? 2 : 1) {
      if (bytes[at] < 0 && bytes[at + 1] >= 0) {
        return true;
      }
    }
    return false;
  }
}
