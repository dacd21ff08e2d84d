package io.mzmysql.replication.types;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.text.FixedBinary;
import java.util.List;

/**
 * The type of a column or an expression.
 *
 * @param length digits for DECIMAL, the display width for other numbers and temporals, bits for
 *     BIT, characters for CHAR, VARCHAR, ENUM and SET, and bytes for every other kind
 * @param scale digits after the point of a number or of the seconds; {@link #FLOATING} for a FLOAT
 *     or DOUBLE that declares none
 * @param collation {@link Collation#BINARY} for everything but text and JSON
 * @param labels the members of an ENUM or SET; for a geometry, the one name of its declared shape
 */
public record MySqlType(
    Kind kind,
    long length,
    int scale,
    boolean unsigned,
    boolean zerofill,
    Collation collation,
    List<String> labels) {

  /** The scale of a floating-point type that prints as many digits as the value needs. */
  public static final int FLOATING = 31;

  public static final int MAX_DECIMAL_PRECISION = 65;
  public static final int MAX_DECIMAL_SCALE = 30;

  /** The sizes in bytes of TINYBLOB, BLOB, MEDIUMBLOB and LONGBLOB, and of their TEXT twins. */
  public static final long TINY_BYTES = 0xFFL;

  public static final long REGULAR_BYTES = 0xFFFFL;
  public static final long MEDIUM_BYTES = 0xFF_FFFFL;
  public static final long LONG_BYTES = 0xFFFF_FFFFL;

  public static final MySqlType NULL = plain(Kind.NULL, 0, 0);
  public static final MySqlType INT = integer(Kind.INT, false);
  public static final MySqlType BIGINT = integer(Kind.BIGINT, false);
  public static final MySqlType BIGINT_UNSIGNED = integer(Kind.BIGINT, true);

  /** What a comparison gives. A column declared BOOLEAN is a TINYINT of length 1. */
  public static final MySqlType BOOLEAN = BIGINT.withLength(1);

  public static final MySqlType FLOAT = plain(Kind.FLOAT, 12, FLOATING);
  public static final MySqlType DOUBLE = plain(Kind.DOUBLE, 22, FLOATING);
  public static final MySqlType YEAR = plain(Kind.YEAR, 4, 0).withUnsigned(true).withZerofill(true);
  public static final MySqlType DATE = plain(Kind.DATE, 10, 0);
  public static final MySqlType JSON = string(Kind.JSON, LONG_BYTES, Collation.UTF8MB4_BIN);

  /** MySQL's types, each with the class of its run-time values. */
  public enum Kind {
    /** The type of the literal NULL, which has no other value. */
    NULL,
    /** The integers are {@code Long}, to be read as unsigned when the type says so. */
    TINYINT,
    SMALLINT,
    MEDIUMINT,
    INT,
    BIGINT,
    /** {@code BigDecimal}. */
    DECIMAL,
    /** {@code Double}: the double that the float widens to. */
    FLOAT,
    /** {@code Double}. */
    DOUBLE,
    /** {@code Long}, unsigned. */
    BIT,
    /** {@code Long}: 0, or 1901 to 2155. */
    YEAR,
    /** {@code Long}, packed by {@code DateTimes}, at midnight. */
    DATE,
    /** {@code Long}: signed microseconds. */
    TIME,
    /** {@code Long}, packed by {@code DateTimes}. */
    DATETIME,
    /** {@code Long}, packed by {@code DateTimes}. A codec gives it in UTC. */
    TIMESTAMP,
    /** Text is {@code String}. */
    CHAR,
    VARCHAR,
    TEXT,
    /** Binary strings are {@code byte[]}. */
    BINARY,
    VARBINARY,
    BLOB,
    /** {@code Long}: the label's position from 1, or 0 for the empty error value. */
    ENUM,
    /** {@code Long}: bit n stands for label n. */
    SET,
    /** {@code Json}. */
    JSON,
    /** {@code byte[]}: the SRID in four bytes, then WKB. */
    GEOMETRY,
    /** {@code byte[]}: little-endian floats. */
    VECTOR
  }

  public MySqlType {
    labels = List.copyOf(labels);
  }

  /** One of the five integer kinds, with its default display width. */
  public static MySqlType integer(Kind kind, boolean unsigned) {
    int digits =
        switch (kind) {
          case TINYINT -> 3;
          case SMALLINT -> 5;
          case MEDIUMINT -> 8;
          case INT -> 10;
          case BIGINT -> unsigned ? 20 : 19;
          default -> throw new IllegalArgumentException(kind + " is not an integer type");
        };
    return plain(kind, unsigned ? digits : digits + 1, 0).withUnsigned(unsigned);
  }

  public static MySqlType decimal(int precision, int scale) {
    return plain(Kind.DECIMAL, precision, scale);
  }

  public static MySqlType bit(int bits) {
    return plain(Kind.BIT, bits, 0).withUnsigned(true);
  }

  public static MySqlType time(int fsp) {
    return temporal(Kind.TIME, 10, fsp);
  }

  public static MySqlType dateTime(int fsp) {
    return temporal(Kind.DATETIME, 19, fsp);
  }

  public static MySqlType timestamp(int fsp) {
    return temporal(Kind.TIMESTAMP, 19, fsp);
  }

  /** CHAR, or BINARY under the binary collation. */
  public static MySqlType fixedChar(long characters, Collation collation) {
    return string(collation.isBinary() ? Kind.BINARY : Kind.CHAR, characters, collation);
  }

  /** VARCHAR, or VARBINARY under the binary collation. */
  public static MySqlType varchar(long characters, Collation collation) {
    return string(collation.isBinary() ? Kind.VARBINARY : Kind.VARCHAR, characters, collation);
  }

  public static MySqlType varbinary(long bytes) {
    return varchar(bytes, Collation.BINARY);
  }

  /** The smallest TEXT type that holds so many bytes, or BLOB under the binary collation. */
  public static MySqlType text(long bytes, Collation collation) {
    long size =
        bytes <= TINY_BYTES
            ? TINY_BYTES
            : bytes <= REGULAR_BYTES
                ? REGULAR_BYTES
                : bytes <= MEDIUM_BYTES ? MEDIUM_BYTES : LONG_BYTES;
    return string(collation.isBinary() ? Kind.BLOB : Kind.TEXT, size, collation);
  }

  public static MySqlType blob(long bytes) {
    return text(bytes, Collation.BINARY);
  }

  public static MySqlType enumOf(List<String> labels, Collation collation) {
    int longest = labels.stream().mapToInt(MySqlType::characters).max().orElse(0);
    return new MySqlType(Kind.ENUM, longest, 0, false, false, collation, labels);
  }

  public static MySqlType setOf(List<String> labels, Collation collation) {
    int all = characters(String.join(",", labels));
    return new MySqlType(Kind.SET, all, 0, false, false, collation, labels);
  }

  /** A spatial type by its name in information_schema, such as {@code point}. */
  public static MySqlType geometry(String shape) {
    return new MySqlType(
        Kind.GEOMETRY, LONG_BYTES, 0, false, false, Collation.BINARY, List.of(shape));
  }

  public static MySqlType fixedBinary(FixedBinary form) {
    return fixedChar(form.textLength(), form.collation());
  }

  public static MySqlType vector(int dimensions) {
    return plain(Kind.VECTOR, (long) dimensions * Float.BYTES, 0);
  }

  public MySqlType withLength(long newLength) {
    return new MySqlType(kind, newLength, scale, unsigned, zerofill, collation, labels);
  }

  public MySqlType withScale(int newScale) {
    return new MySqlType(kind, length, newScale, unsigned, zerofill, collation, labels);
  }

  public MySqlType withUnsigned(boolean newUnsigned) {
    return new MySqlType(kind, length, scale, newUnsigned, zerofill, collation, labels);
  }

  public MySqlType withZerofill(boolean newZerofill) {
    return new MySqlType(kind, length, scale, unsigned, newZerofill, collation, labels);
  }

  public MySqlType withCollation(Collation newCollation) {
    return new MySqlType(kind, length, scale, unsigned, zerofill, newCollation, labels);
  }

  /** The length as an int, for the kinds whose length is a count of digits. */
  public int precision() {
    return (int) Math.min(length, Integer.MAX_VALUE);
  }

  public CharacterSet characterSet() {
    return collation.characterSet();
  }

  /** TINYINT to BIGINT. */
  public boolean isInteger() {
    return kind.compareTo(Kind.TINYINT) >= 0 && kind.compareTo(Kind.BIGINT) <= 0;
  }

  /** FLOAT or DOUBLE. */
  public boolean isFloatingPoint() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  /** An integer, DECIMAL, FLOAT or DOUBLE. */
  public boolean isNumeric() {
    return isInteger() || kind == Kind.DECIMAL || isFloatingPoint();
  }

  /** DATE, DATETIME or TIMESTAMP. */
  public boolean hasDate() {
    return kind == Kind.DATE || kind == Kind.DATETIME || kind == Kind.TIMESTAMP;
  }

  /** DATE, DATETIME, TIMESTAMP or TIME. */
  public boolean isTemporal() {
    return hasDate() || kind == Kind.TIME;
  }

  /** CHAR, VARCHAR or TEXT. */
  public boolean isText() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR || kind == Kind.TEXT;
  }

  /** BINARY, VARBINARY or BLOB. */
  public boolean isBinary() {
    return kind == Kind.BINARY || kind == Kind.VARBINARY || kind == Kind.BLOB;
  }

  /** MariaDB's UUID, INET4 or INET6, each of which is a CHAR here. */
  public boolean isFixedBinary() {
    return collation.fixedBinary() != null;
  }

  /** ENUM or SET. */
  public boolean isLabelled() {
    return kind == Kind.ENUM || kind == Kind.SET;
  }

  /** The size of an integer type in bytes. */
  public int integerBytes() {
    return switch (kind) {
      case TINYINT -> 1;
      case SMALLINT -> 2;
      case MEDIUMINT -> 3;
      case INT -> 4;
      default -> 8;
    };
  }

  /** The bare name, as in information_schema's DATA_TYPE: {@code mediumtext}. */
  public String name() {
    return TypeNames.name(this);
  }

  /** The declaration, as in information_schema's COLUMN_TYPE: {@code decimal(5,2) unsigned}. */
  public String sql() {
    return TypeNames.declaration(this);
  }

  @Override
  public String toString() {
    return isText() || isLabelled() ? sql() + " collate " + collation : sql();
  }

  private static MySqlType plain(Kind kind, long length, int scale) {
    return new MySqlType(kind, length, scale, false, false, Collation.BINARY, List.of());
  }

  private static MySqlType string(Kind kind, long length, Collation collation) {
    return new MySqlType(kind, length, 0, false, false, collation, List.of());
  }

  private static MySqlType temporal(Kind kind, int width, int fsp) {
    return plain(kind, fsp == 0 ? width : width + 1 + fsp, fsp);
  }

  private static int characters(String text) {
    return text.codePointCount(0, text.length());
  }
}
