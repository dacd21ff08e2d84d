package io.mzmysql.replication.types;

/**
 * A column's type as a TABLE_MAP event gives it, which is enough to find where a value ends.
 *
 * @param metadata the column's 0 to 2 bytes of metadata, as a little-endian number
 */
public record BinlogType(int code, int metadata) {
  public static final int TINY = 1;
  public static final int SHORT = 2;
  public static final int LONG = 3;
  public static final int FLOAT = 4;
  public static final int DOUBLE = 5;
  public static final int TIMESTAMP = 7;
  public static final int LONGLONG = 8;
  public static final int INT24 = 9;
  public static final int DATE = 10;
  public static final int TIME = 11;
  public static final int DATETIME = 12;
  public static final int YEAR = 13;
  public static final int VARCHAR = 15;
  public static final int BIT = 16;
  public static final int TIMESTAMP2 = 17;
  public static final int DATETIME2 = 18;
  public static final int TIME2 = 19;
  public static final int BLOB_COMPRESSED = 140;
  public static final int VARCHAR_COMPRESSED = 141;
  public static final int VECTOR = 242;
  public static final int JSON = 245;
  public static final int NEWDECIMAL = 246;
  public static final int ENUM = 247;
  public static final int SET = 248;
  public static final int BLOB = 252;
  public static final int STRING = 254;
  public static final int GEOMETRY = 255;

  /** The bits of a STRING's real type that hold, inverted, the top two bits of its length. */
  private static final int LENGTH_BITS = 0x30;

  /** The sizes of MariaDB's old temporal formats, by the digits of their fraction. */
  private static final int[] OLD_TIME_SIZES = {3, 4, 4, 5, 5, 5, 6};

  private static final int[] OLD_DATETIME_SIZES = {8, 6, 6, 7, 7, 7, 8};

  /** How many bytes of a TABLE_MAP's metadata block belong to a column of a type. */
  public static int metadataLength(int code) {
    return switch (code) {
      case FLOAT, DOUBLE, TIMESTAMP2, DATETIME2, TIME2, VECTOR, JSON, BLOB, GEOMETRY -> 1;
      case BLOB_COMPRESSED -> 1;
      case VARCHAR, VARCHAR_COMPRESSED, BIT, NEWDECIMAL, ENUM, SET, STRING -> 2;
      default -> 0;
    };
  }

  /** A type with two separate bytes of metadata. */
  static BinlogType of(int code, int first, int second) {
    return new BinlogType(code, first | (second << 8));
  }

  /** CHAR or BINARY of a size in bytes. */
  static BinlogType fixedString(int bytes) {
    return of(STRING, STRING ^ ((bytes >> 4) & LENGTH_BITS), bytes & 0xFF);
  }

  /** With the digits of the fraction, which are not logged for the old temporal formats. */
  public BinlogType sizedFor(MySqlType declared) {
    boolean old = code == TIME || code == DATETIME || code == TIMESTAMP;
    return old ? new BinlogType(code, declared.scale()) : this;
  }

  /**
   * Returns the offset after the value that starts at an offset of a row image.
   *
   * @throws IllegalArgumentException if the type is unknown
   */
  public int skip(byte[] event, int offset) {
    int prefix = prefixSize();
    return prefix == 0
        ? offset + fixedSize()
        : offset + prefix + (int) Bytes.littleEndian(event, offset, prefix);
  }

  /** The bytes of length before each value; 0 if all values have one size. */
  int prefixSize() {
    return switch (code) {
      case VARCHAR, VARCHAR_COMPRESSED -> metadata > 0xFF ? 2 : 1;
      case VECTOR, JSON, BLOB, BLOB_COMPRESSED, GEOMETRY -> metadata;
      case STRING ->
          first() == ENUM || first() == SET ? 0 : (first() & LENGTH_BITS) == LENGTH_BITS ? 1 : 2;
      default -> 0;
    };
  }

  int fixedSize() {
    return switch (code) {
      case TINY, YEAR -> 1;
      case SHORT -> 2;
      case INT24, DATE -> 3;
      case LONG, FLOAT -> 4;
      case LONGLONG, DOUBLE -> 8;
      case TIME -> OLD_TIME_SIZES[metadata];
      case DATETIME -> OLD_DATETIME_SIZES[metadata];
      case TIME2 -> 3 + (metadata + 1) / 2;
      case TIMESTAMP, TIMESTAMP2 -> 4 + (metadata + 1) / 2;
      case DATETIME2 -> 5 + (metadata + 1) / 2;
      case BIT -> second() + (first() > 0 ? 1 : 0);
      case NEWDECIMAL -> new BinaryDecimal(first(), second()).size();
      case STRING, ENUM, SET -> second();
      default ->
          throw new IllegalArgumentException("Unknown column type " + code + " in the binlog");
    };
  }

  private int first() {
    return metadata & 0xFF;
  }

  private int second() {
    return metadata >> 8;
  }
}
