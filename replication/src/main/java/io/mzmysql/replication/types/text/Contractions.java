package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.store.ValueOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The sequences that MariaDB's uca1400 collations weigh as one, such as a Thai vowel before its
 * consonant. Each is replaced by characters that have the same weights one by one.
 */
final class Contractions {
  static final String RESOURCE = "uca1400-contractions.tsv";

  private static final int LONGEST = 4;
  private static final Map<String, String> REPLACEMENTS = new HashMap<>();

  /** The last char of each sequence. None is ASCII. */
  private static final BitSet ENDS = new BitSet();

  static {
    try (var in = Contractions.class.getResourceAsStream(RESOURCE)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String[] sides = line.split("\t", 2);
        REPLACEMENTS.put(sides[0], sides[1]);
        ENDS.set(sides[0].charAt(sides[0].length() - 1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Contractions() {}

  static String replace(String text) {
    if (!mayHaveAny(text)) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    for (int at = 0, length; at < text.length(); at += length) {
      length = Math.min(LONGEST, text.length() - at);
      while (length > 1 && !REPLACEMENTS.containsKey(text.substring(at, at + length))) {
        length--;
      }
      String piece = text.substring(at, at + length);
      out.append(REPLACEMENTS.getOrDefault(piece, piece));
    }
    return out.toString();
  }

  private static boolean mayHaveAny(String text) {
    for (int i = 1; i < text.length(); i++) {
      if (ENDS.get(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** An order of stored bytes that replaces the sequences first. */
  record Order(ValueOrder plain, CharacterSet characterSet) implements ValueOrder {
    @Override
    public String name() {
      return plain.name();
    }

    @Override
    public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
      if (isAscii(a, aOffset, aLength) && isAscii(b, bOffset, bLength)) {
        return plain.compare(a, aOffset, aLength, b, bOffset, bLength);
      }
      byte[] left = replaced(a, aOffset, aLength);
      byte[] right = replaced(b, bOffset, bLength);
      return plain.compare(left, 0, left.length, right, 0, right.length);
    }

    @Override
    public long prefix(byte[] value, int offset, int length) {
      if (isAscii(value, offset, length)) {
        return plain.prefix(value, offset, length);
      }
      byte[] replaced = replaced(value, offset, length);
      return plain.prefix(replaced, 0, replaced.length);
    }

    private boolean isAscii(byte[] array, int offset, int length) {
      int bits = 0;
      for (int i = offset; i < offset + length; i++) {
        bits |= array[i];
      }
      return bits >= 0 && characterSet == CharacterSet.UTF8MB4;
    }

    private byte[] replaced(byte[] array, int offset, int length) {
      return characterSet.encode(replace(characterSet.decode(array, offset, length)));
    }
  }
}
