package io.mzmysql.replication.types.text;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** MySQL's character sets. As on the server, what cannot be converted becomes '?'. */
public enum CharacterSet {
  ARMSCII8(1, 32),
  ASCII(1, 11),
  BIG5(2, 1),
  /** Bytes. Where they must pass as text, such as in an ENUM's label, they are read as UTF-8. */
  BINARY(1, 63, UnicodeEncoding.UTF8),
  CP1250(1, 26),
  CP1251(1, 51),
  CP1256(1, 57),
  CP1257(1, 59),
  CP850(1, 4),
  CP852(1, 40),
  CP866(1, 36),
  CP932(2, 95),
  DEC8(1, 3),
  EUCJPMS(3, 97),
  EUCKR(2, 19),
  GB18030(4, 248),
  GB2312(2, 24),
  GBK(2, 28),
  GEOSTD8(1, 92),
  GREEK(1, 25),
  HEBREW(1, 16),
  HP8(1, 6),
  KEYBCS2(1, 37),
  KOI8R(1, 7),
  KOI8U(1, 22),
  LATIN1(1, 8),
  LATIN2(1, 9),
  LATIN5(1, 30),
  LATIN7(1, 41),
  MACCE(1, 38),
  MACROMAN(1, 39),
  SJIS(2, 13),
  SWE7(1, 10),
  TIS620(1, 18),
  UCS2(2, 35, new Ucs2Encoding()),
  UJIS(3, 12),
  UTF16(4, 54, UnicodeEncoding.UTF16),
  UTF16LE(4, 56, UnicodeEncoding.UTF16_LITTLE_ENDIAN),
  UTF32(4, 60, UnicodeEncoding.UTF32),
  UTF8MB3(3, 33, UnicodeEncoding.UTF8_BMP),
  UTF8MB4(4, 255, UnicodeEncoding.UTF8);

  private final String sqlName = name().toLowerCase(Locale.ROOT);
  private final int maxBytes;
  private final int defaultCollationId;
  private final Encoding encoding;

  CharacterSet(int maxBytes, int defaultCollationId) {
    this.maxBytes = maxBytes;
    this.defaultCollationId = defaultCollationId;
    this.encoding = new TableEncoding(sqlName, maxBytes);
  }

  CharacterSet(int maxBytes, int defaultCollationId, Encoding encoding) {
    this.maxBytes = maxBytes;
    this.defaultCollationId = defaultCollationId;
    this.encoding = encoding;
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
    return this != BINARY && !(encoding instanceof TableEncoding);
  }

  public String decode(byte[] bytes) {
    return decode(bytes, 0, bytes.length);
  }

  public String decode(byte[] array, int offset, int length) {
    return encoding.decode(array, offset, length);
  }

  public byte[] encode(String text) {
    return encoding.encode(text);
  }

  /** Unicode text after conversion to this character set. */
  public String convert(String text) {
    return this == UTF8MB4 ? text : encoding.fromUnicode(text);
  }

  /** Whether Unicode text converts to this character set without loss. */
  public boolean holds(String text) {
    return toUnicode(convert(text)).equals(text);
  }

  /**
   * Whether decoded text may hold private-use characters that stand for codes with no Unicode
   * character of their own.
   */
  public boolean hasStandIns() {
    return encoding.hasStandIns();
  }

  /** Decoded text as the server converts it to Unicode, without stand-ins. */
  public String toUnicode(String text) {
    return encoding.toUnicode(text);
  }

  /** Whether the bytes are whole characters of this character set. */
  public boolean isWellFormed(byte[] bytes) {
    return this == BINARY || encoding.isWellFormed(bytes);
  }

  @Override
  public String toString() {
    return sqlName;
  }
}
