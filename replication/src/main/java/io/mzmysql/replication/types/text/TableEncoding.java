package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.types.Bytes;
import java.util.Arrays;

/**
 * A character set that is not Unicode, by the server's own tables: the JDK's differ from them, and
 * from one release to the next. A character's code is its bytes as a big-endian number.
 */
final class TableEncoding implements Encoding {
  private final String decoding;
  private final String encoding;
  private final int maxBytes;
  private final boolean keepsAscii;

  TableEncoding(String name, int maxBytes) {
    this.decoding = name + " decode";
    this.encoding = name + " encode";
    this.maxBytes = maxBytes;
    this.keepsAscii = !name.equals("swe7");
  }

  @Override
  public String decode(byte[] array, int offset, int length) {
    int end = offset + length;
    if (keepsAscii && isAscii(array, offset, end)) {
      return new String(array, offset, length, ISO_8859_1);
    }
    CodeTable table = CodeTable.named(decoding);
    var text = new StringBuilder(length);
    for (int at = offset; at < end; ) {
      int size = characterSize(table, array, at, end);
      text.appendCodePoint(size == 0 ? '?' : table.get((int) Bytes.bigEndian(array, at, size)));
      at += Math.max(size, 1);
    }
    return text.toString();
  }

  @Override
  public byte[] encode(String text) {
    CodeTable table = CodeTable.named(encoding);
    byte[] bytes = new byte[text.length() * maxBytes];
    int length = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int mapped = table.get(text.codePointAt(i));
      int code = mapped == CodeTable.NONE ? '?' : mapped;
      int size = Integer.BYTES - Integer.numberOfLeadingZeros(code | 1) / Byte.SIZE;
      Bytes.putBigEndian(bytes, length, size, code);
      length += size;
    }
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }

  @Override
  public boolean isWellFormed(byte[] bytes) {
    CodeTable table = CodeTable.named(decoding);
    int size = 1;
    for (int at = 0; at < bytes.length && size > 0; at += size) {
      size = characterSize(table, bytes, at, bytes.length);
    }
    return size > 0;
  }

  /** The bytes of the character that starts at an offset, or 0 if none does. */
  private int characterSize(CodeTable table, byte[] array, int at, int end) {
    for (int size = 1; size <= Math.min(maxBytes, end - at); size++) {
      if (table.get((int) Bytes.bigEndian(array, at, size)) != CodeTable.NONE) {
        return size;
      }
    }
    return 0;
  }

  private static boolean isAscii(byte[] array, int start, int end) {
    int bits = 0;
    for (int i = start; i < end; i++) {
      bits |= array[i];
    }
    return bits >= 0;
  }
}
