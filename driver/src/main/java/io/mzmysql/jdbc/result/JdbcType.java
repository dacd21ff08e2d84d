package io.mzmysql.jdbc.result;

import io.mzmysql.replication.types.MySqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;

/**
 * How Connector/J reports a MySQL type in a result.
 *
 * @param code one of {@link Types}
 */
public record JdbcType(String name, int code, Class<?> javaClass) {
  private static final JdbcType BIT = new JdbcType("BIT", Types.BIT, Boolean.class);

  public static JdbcType of(MySqlType type, TypeMapping mapping) {
    return switch (type.kind()) {
      case NULL -> new JdbcType("NULL", Types.NULL, Object.class);
      case TINYINT -> tinyInt(type, mapping);
      case SMALLINT -> number(type, Types.SMALLINT, Integer.class);
      case MEDIUMINT -> number(type, Types.INTEGER, Integer.class);
      case INT -> number(type, Types.INTEGER, type.unsigned() ? Long.class : Integer.class);
      case BIGINT -> number(type, Types.BIGINT, type.unsigned() ? BigInteger.class : Long.class);
      case DECIMAL -> number(type, Types.DECIMAL, BigDecimal.class);
      case FLOAT -> number(type, Types.REAL, Float.class);
      case DOUBLE -> number(type, Types.DOUBLE, Double.class);
      case BIT -> BIT;
      case YEAR ->
          mapping.yearIsDate()
              ? plain(type, Types.DATE, Date.class)
              : plain(type, Types.SMALLINT, Short.class);
      case DATE -> plain(type, Types.DATE, Date.class);
      case TIME -> plain(type, Types.TIME, Time.class);
      case DATETIME -> plain(type, Types.TIMESTAMP, LocalDateTime.class);
      case TIMESTAMP -> plain(type, Types.TIMESTAMP, Timestamp.class);
      case CHAR, ENUM, SET -> new JdbcType("CHAR", Types.CHAR, String.class);
      case VARCHAR -> plain(type, Types.VARCHAR, String.class);
      case TEXT -> large(type, "TEXT", Types.VARCHAR, Types.LONGVARCHAR, String.class);
      case JSON -> plain(type, Types.LONGVARCHAR, String.class);
      case BINARY, GEOMETRY -> plain(type, Types.BINARY, byte[].class);
      case VARBINARY -> plain(type, Types.VARBINARY, byte[].class);
      case BLOB -> large(type, "BLOB", Types.VARBINARY, Types.LONGVARBINARY, byte[].class);
      case VECTOR -> plain(type, Types.LONGVARBINARY, byte[].class);
    };
  }

  /** The text type that stands in for this binary one when an option asks for strings. */
  JdbcType asText() {
    int textCode =
        switch (code) {
          case Types.BINARY -> Types.CHAR;
          case Types.VARBINARY -> Types.VARCHAR;
          default -> Types.LONGVARCHAR;
        };
    return new JdbcType(
        name.replace("BINARY", "CHAR").replace("BLOB", "TEXT"), textCode, String.class);
  }

  private static JdbcType tinyInt(MySqlType type, TypeMapping mapping) {
    if (type.unsigned() || type.length() != 1 || !mapping.tinyInt1IsBit()) {
      return number(type, Types.TINYINT, Integer.class);
    }
    return mapping.bitIsBoolean() ? new JdbcType("BOOLEAN", Types.BOOLEAN, Boolean.class) : BIT;
  }

  private static JdbcType plain(MySqlType type, int code, Class<?> javaClass) {
    return new JdbcType(type.kind().name(), code, javaClass);
  }

  private static JdbcType number(MySqlType type, int code, Class<?> javaClass) {
    return new JdbcType(type.kind() + (type.unsigned() ? " UNSIGNED" : ""), code, javaClass);
  }

  private static JdbcType large(
      MySqlType type, String name, int tinyCode, int code, Class<?> javaClass) {
    if (type.length() <= MySqlType.TINY_BYTES) {
      return new JdbcType("TINY" + name, tinyCode, javaClass);
    }
    String size =
        type.length() <= MySqlType.REGULAR_BYTES
            ? ""
            : type.length() <= MySqlType.MEDIUM_BYTES ? "MEDIUM" : "LONG";
    return new JdbcType(size + name, code, javaClass);
  }
}
