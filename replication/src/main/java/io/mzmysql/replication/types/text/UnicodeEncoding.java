package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** The encodings of Unicode, which the JDK has. */
enum UnicodeEncoding implements Encoding {
  UTF8(UTF_8),
  UTF8_BMP(UTF_8),
  UTF16(UTF_16BE),
  UTF16_LITTLE_ENDIAN(UTF_16LE),
  UTF32(Charset.forName("UTF-32BE")) {
    /** The JDK drops a leading U+FEFF, so it is given one more to drop. */
    @Override
    public String decode(byte[] array, int offset, int length) {
      var marked = ByteBuffer.allocate(Integer.BYTES + length).putInt(0xFEFF);
      return super.decode(marked.put(array, offset, length).array(), 0, marked.capacity());
    }
  };

  private final Charset charset;

  UnicodeEncoding(Charset charset) {
    this.charset = charset;
  }

  @Override
  public String decode(byte[] array, int offset, int length) {
    return new String(array, offset, length, charset);
  }

  @Override
  public byte[] encode(String text) {
    boolean loses = this == UTF8_BMP && text.codePointCount(0, text.length()) < text.length();
    return (loses ? CodePoints.map(text, c -> Character.isBmpCodePoint(c) ? c : '?') : text)
        .getBytes(charset);
  }
}
