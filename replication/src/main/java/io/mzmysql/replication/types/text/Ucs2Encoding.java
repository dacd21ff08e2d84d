package io.mzmysql.replication.types.text;

import java.nio.ByteBuffer;

/**
 * UCS-2, in which a surrogate is a character like any other and pairs with nothing. So that Java
 * neither pairs nor replaces it, it decodes to a stand-in from the last private-use plane.
 */
final class Ucs2Encoding implements Encoding {
  private static final int STAND_INS = 0x100000;

  @Override
  public boolean hasStandIns() {
    return true;
  }

  @Override
  public String decode(byte[] array, int offset, int length) {
    var text = new StringBuilder(length / Character.BYTES);
    var bytes = ByteBuffer.wrap(array, offset, length);
    while (bytes.remaining() >= Character.BYTES) {
      char code = bytes.getChar();
      text.appendCodePoint(Character.isSurrogate(code) ? STAND_INS + code : code);
    }
    return text.toString();
  }

  @Override
  public byte[] encode(String text) {
    var bytes = ByteBuffer.allocate(Character.BYTES * text.codePointCount(0, text.length()));
    text.codePoints()
        .forEach(c -> bytes.putChar(Character.isBmpCodePoint(c) || isStandIn(c) ? (char) c : '?'));
    return bytes.array();
  }

  @Override
  public String fromUnicode(String text) {
    return CodePoints.map(text, c -> Character.isBmpCodePoint(c) ? c : '?');
  }

  /** The server sends three bytes that are no UTF-8, for which a client shows U+FFFD. */
  @Override
  public String toUnicode(String text) {
    return CodePoints.map(text, c -> isStandIn(c) ? 0xFFFD : c);
  }

  static boolean isStandIn(int character) {
    return character >= STAND_INS && Character.isSurrogate((char) character);
  }
}
