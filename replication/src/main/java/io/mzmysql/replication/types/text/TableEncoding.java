package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.types.Bytes;
import java.util.Arrays;
import java.util.List;

/**
 * A character set that is not Unicode, by the server's own tables: the JDK's differ from them, and
 * from one release to the next. A character's code is its bytes as a big-endian number.
 *
 * <p>Some codes have no Unicode character, or share one. So that no byte is lost, each of those
 * decodes to a stand-in from the two private-use planes: codes of up to two bytes take the last
 * plane, and those of three the one before. The tables of weights and letter case know them too.
 */
final class TableEncoding implements Encoding {
  private static final int LONG_STAND_INS = 0xF0000;
  private static final int SHORT_STAND_INS = 0x100000;

  /** Every code of three bytes starts with 0x8F. */
  private static final int FIRST_LONG_CODE = 0x8F0000;

  private static final int ASCII = 0x80;

  private final String decoding;
  private final String encoding;
  private final int maxBytes;
  private final boolean keepsAscii;
  private final boolean standIns;

  TableEncoding(String name, int maxBytes) {
    this.decoding = name + " decode";
    this.encoding = name + " encode";
    this.maxBytes = maxBytes;
    this.keepsAscii = !name.equals("swe7");
    this.standIns = !List.of("latin1", "ascii", "gb18030").contains(name);
  }

  @Override
  public boolean hasStandIns() {
    return standIns;
  }

  @Override
  public String decode(byte[] array, int offset, int length) {
    int end = offset + length;
    if (keepsAscii && Bytes.isAscii(array, offset, end)) {
      return new String(array, offset, length, ISO_8859_1);
    }
    CodeTable table = CodeTable.named(decoding);
    CodeTable codes = CodeTable.named(encoding);
    var text = new StringBuilder(length);
    for (int at = offset; at < end; ) {
      int size = characterSize(table, array, at, end);
      text.appendCodePoint(
          size == 0 ? '?' : character((int) Bytes.bigEndian(array, at, size), table, codes));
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
      int code = code(text.codePointAt(i), table);
      int size = Integer.BYTES - Integer.numberOfLeadingZeros(code | 1) / Byte.SIZE;
      Bytes.putBigEndian(bytes, length, size, code);
      length += size;
    }
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }

  @Override
  public String fromUnicode(String text) {
    CodeTable characters = CodeTable.named(decoding);
    CodeTable codes = CodeTable.named(encoding);
    return CodePoints.map(
        text,
        c -> codes.get(c) == CodeTable.NONE ? '?' : character(codes.get(c), characters, codes));
  }

  @Override
  public String toUnicode(String text) {
    if (!standIns || text.codePointCount(0, text.length()) == text.length()) {
      return text;
    }
    CodeTable characters = CodeTable.named(decoding);
    return CodePoints.map(
        text,
        c -> {
          int meant = c < LONG_STAND_INS ? c : characters.get(standInCode(c));
          return meant == CodeTable.NONE ? '?' : meant;
        });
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

  private int character(int code, CodeTable characters, CodeTable codes) {
    int character = characters.get(code);
    if (!standIns || code(character, codes) == code) {
      return character;
    }
    return code < FIRST_LONG_CODE
        ? SHORT_STAND_INS + code
        : LONG_STAND_INS + code - FIRST_LONG_CODE;
  }

  private int code(int character, CodeTable codes) {
    if (keepsAscii && character < ASCII) {
      return character;
    }
    int code =
        standIns && character >= LONG_STAND_INS ? standInCode(character) : codes.get(character);
    return code == CodeTable.NONE ? '?' : code;
  }

  private static int standInCode(int standIn) {
    return standIn >= SHORT_STAND_INS
        ? standIn - SHORT_STAND_INS
        : standIn - LONG_STAND_INS + FIRST_LONG_CODE;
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
}
