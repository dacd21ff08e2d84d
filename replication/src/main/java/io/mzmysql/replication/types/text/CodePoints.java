package io.mzmysql.replication.types.text;

import java.util.function.IntUnaryOperator;

/** Strings seen as Unicode code points, where Java sees UTF-16 units. */
public final class CodePoints {
  private CodePoints() {}

  /** Orders by code point, which is also the order of the UTF-8 bytes. */
  public static int compare(String a, String b) {
    int common = Math.min(a.length(), b.length());
    for (int i = 0; i < common; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return a.codePointAt(i) - b.codePointAt(i);
      }
    }
    return a.length() - b.length();
  }

  static String map(String text, IntUnaryOperator mapping) {
    var mapped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      mapped.appendCodePoint(mapping.applyAsInt(codePoint));
      i += Character.charCount(codePoint);
    }
    return mapped.toString();
  }

  public static int utf8Length(String text) {
    int bytes = text.length();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        bytes += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    return bytes;
  }
}
