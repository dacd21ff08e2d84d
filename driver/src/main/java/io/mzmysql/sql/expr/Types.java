package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.Collation;

/** The sizes that MySQL works out for the types of expressions. */
public final class Types {
  /** The target of a conversion to DECIMAL that keeps whatever digits the value has. */
  public static final MySqlType ANY_DECIMAL = MySqlType.decimal(65, MySqlType.FLOATING);

  /** The BIGINT of COUNT and CAST, for which MySQL reserves one digit too many. */
  public static final MySqlType LONG_INTEGER = integer(20, false);

  /** A year that is not a column, and so has no leading zeros. */
  public static final MySqlType YEAR = MySqlType.YEAR.withZerofill(false);

  private static final int MAX_VARCHAR_BYTES = 65_535;

  private Types() {}

  /** A BIGINT of so many digits. */
  public static MySqlType integer(int digits, boolean unsigned) {
    return MySqlType.BIGINT.withUnsigned(unsigned).withLength(unsigned ? digits : digits + 1);
  }

  /** A DECIMAL, cut down to MySQL's limits. */
  public static MySqlType decimal(int precision, int scale) {
    return MySqlType.decimal(
        Math.max(1, Math.min(precision, MySqlType.MAX_DECIMAL_PRECISION)),
        Math.min(scale, MySqlType.MAX_DECIMAL_SCALE));
  }

  /** A computed DOUBLE, which prints a fixed scale if all of its inputs have one. */
  public static MySqlType real(int scale) {
    return scale >= MySqlType.FLOATING
        ? MySqlType.DOUBLE.withLength(23)
        : MySqlType.DOUBLE.withLength(17 + scale).withScale(scale);
  }

  /** A computed string: VARCHAR or VARBINARY while it fits, then TEXT or BLOB. */
  public static MySqlType string(long characters, Collation collation) {
    long bytes = Math.min(characters, MySqlType.LONG_BYTES) * collation.characterSet().maxBytes();
    return bytes <= MAX_VARCHAR_BYTES
        ? MySqlType.varchar(characters, collation)
        : MySqlType.text(bytes, collation);
  }

  /** The most characters that a value has as text. */
  public static long characters(MySqlType type) {
    return switch (type.kind()) {
      case DECIMAL -> type.length() + (type.scale() > 0 ? 1 : 0) + (type.unsigned() ? 0 : 1);
      case TINYINT, SMALLINT, MEDIUMINT, INT ->
          Math.max(type.length(), MySqlType.integer(type.kind(), type.unsigned()).length());
      default -> type.length();
    };
  }

  /** The most digits that a value has as a number. */
  public static int precision(MySqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT ->
          (int) Math.max(1, characters(type) - (type.unsigned() ? 0 : 1));
      case DATE -> 8;
      case TIME -> 7 + type.scale();
      case DATETIME, TIMESTAMP -> 14 + type.scale();
      default -> Math.min(type.precision(), MySqlType.MAX_DECIMAL_PRECISION);
    };
  }

  /** The most digits before the point. */
  public static int integerDigits(MySqlType type) {
    return precision(type) - (type.scale() < MySqlType.FLOATING ? type.scale() : 0);
  }

  /** Whether values are whole numbers wherever a number is allowed: integers, YEAR and BIT. */
  public static boolean isIntegral(MySqlType type) {
    return type.isInteger() || type.kind() == Kind.YEAR || type.kind() == Kind.BIT;
  }

  /** Whether values are numbers rather than strings when they are compared or merged. */
  public static boolean isNumber(MySqlType type) {
    return type.isNumeric() || isIntegral(type);
  }

  /** Whether values are {@code byte[]}. */
  public static boolean holdsBytes(MySqlType type) {
    return type.isBinary() || type.kind() == Kind.GEOMETRY || type.kind() == Kind.VECTOR;
  }
}
