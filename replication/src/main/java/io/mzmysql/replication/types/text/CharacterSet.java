package io.mzmysql.replication.types.text;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** MySQL's character sets. As on the server, what cannot be converted becomes '?'. */
public enum CharacterSet {
  ARMSCII8(1, 32, "ISO-8859-1"),
  ASCII(1, 11, "US-ASCII"),
  BIG5(2, 1, "Big5"),
  /** Bytes. Where they must pass as text, such as in an ENUM's label, they are read as UTF-8. */
  BINARY(1, 63, "UTF-8"),
  CP1250(1, 26, "windows-1250"),
  CP1251(1, 51, "windows-1251"),
  CP1256(1, 57, "windows-1256"),
  CP1257(1, 59, "windows-1257"),
  CP850(1, 4, "IBM850"),
  CP852(1, 40, "IBM852"),
  CP866(1, 36, "IBM866"),
  CP932(2, 95, "windows-31j"),
  DEC8(1, 3, "ISO-8859-1"),
  EUCJPMS(3, 97, "x-eucJP-Open"),
  EUCKR(2, 19, "x-windows-949"),
  GB18030(4, 248, "GB18030"),
  GB2312(2, 24, "GB2312"),
  GBK(2, 28, "GBK"),
  GEOSTD8(1, 92, "windows-1252"),
  GREEK(1, 25, "ISO-8859-7"),
  HEBREW(1, 16, "ISO-8859-8"),
  HP8(1, 6, "ISO-8859-1"),
  KEYBCS2(1, 37, "IBM437"),
  KOI8R(1, 7, "KOI8-R"),
  KOI8U(1, 22, "KOI8-U"),
  LATIN1(1, 8, "windows-1252"),
  LATIN2(1, 9, "ISO-8859-2"),
  LATIN5(1, 30, "ISO-8859-9"),
  LATIN7(1, 41, "ISO-8859-13"),
  MACCE(1, 38, "x-MacCentralEurope"),
  MACROMAN(1, 39, "x-MacRoman"),
  SJIS(2, 13, "Shift_JIS"),
  SWE7(1, 10, "US-ASCII"),
  TIS620(1, 18, "TIS-620"),
  UCS2(2, 35, "UTF-16BE"),
  UJIS(3, 12, "EUC-JP"),
  UTF16(4, 54, "UTF-16BE"),
  UTF16LE(4, 56, "UTF-16LE"),
  UTF32(4, 60, "UTF-32BE"),
  UTF8MB3(3, 33, "UTF-8"),
  UTF8MB4(4, 255, "UTF-8");

  private final String sqlName = name().toLowerCase(Locale.ROOT);
  private final int maxBytes;
  private final int defaultCollationId;
  private final String jdkName;

  CharacterSet(int maxBytes, int defaultCollationId, String jdkName) {
    this.maxBytes = maxBytes;
    this.defaultCollationId = defaultCollationId;
    this.jdkName = jdkName;
  }

  /** The character set of a name in any letter case; {@code utf8} is utf8mb3. */
  public static Optional<CharacterSet> named(String name) {
    return name.equalsIgnoreCase("utf8")
        ? Optional.of(UTF8MB3)
        : Arrays.stream(values()).filter(set -> set.sqlName.equalsIgnoreCase(name)).findAny();
  }

  /** MySQL's name, in lower case. */
  public String sqlName() {
    return sqlName;
  }

  /** The most bytes that one character takes. */
  public int maxBytes() {
    return maxBytes;
  }

  public Collation defaultCollation() {
    return Collation.byId(defaultCollationId).orElseThrow();
  }

  /** The collation that the BINARY attribute of a column chooses. */
  public Collation binaryCollation() {
    return Collation.named(sqlName + "_bin").orElse(Collation.BINARY);
  }

  /** Whether this is an encoding of Unicode, which MySQL prefers when it must convert. */
  public boolean isUnicode() {
    return this != BINARY && jdkName.startsWith("UTF");
  }

  public String decode(byte[] bytes) {
    return decode(bytes, 0, bytes.length);
  }

  public String decode(byte[] array, int offset, int length) {
    return new String(array, offset, length, Charset.forName(jdkName));
  }

  public byte[] encode(String text) {
    return text.getBytes(Charset.forName(jdkName));
  }

  /** The text after conversion to this character set. */
  public String convert(String text) {
    return decode(encode(text));
  }

  /** Whether the bytes are whole characters of this character set. */
  public boolean isWellFormed(byte[] bytes) {
    return Arrays.equals(bytes, encode(decode(bytes)));
  }

  @Override
  public String toString() {
    return sqlName;
  }
}
