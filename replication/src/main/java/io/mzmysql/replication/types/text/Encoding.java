package io.mzmysql.replication.types.text;

import java.util.Arrays;

/** How a character set turns bytes into text and back. */
interface Encoding {
  String decode(byte[] array, int offset, int length);

  byte[] encode(String text);

  default boolean hasStandIns() {
    return false;
  }

  default String fromUnicode(String text) {
    byte[] bytes = encode(text);
    return decode(bytes, 0, bytes.length);
  }

  default String toUnicode(String text) {
    return text;
  }

  default boolean isWellFormed(byte[] bytes) {
    return Arrays.equals(bytes, encode(decode(bytes, 0, bytes.length)));
  }
}
