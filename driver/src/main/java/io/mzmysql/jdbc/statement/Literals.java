package io.mzmysql.jdbc.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;

/**
 * Turns Java values into the literals that Connector/J sends for them: a {@code Long}, {@code
 * BigDecimal}, {@code Double}, {@code String} or {@code byte[]}.
 */
record Literals(TemporalLiterals temporals) {

  /** The literal of a value in the SQL type that suits its class. */
  Object of(Object value) throws SQLException {
    if (value instanceof String || value instanceof Long) {
      return value;
    }
    if (value instanceof Number number) {
      return number(number);
    }
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    if (value instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (value instanceof URL) {
      return value.toString();
    }
    if (value instanceof Blob blob) {
      return blob.getBytes(1, (int) blob.length());
    }
    if (value instanceof Clob clob) {
      return of(clob.getCharacterStream());
    }
    if (value instanceof InputStream stream) {
      return bytes(stream, Long.MAX_VALUE);
    }
    if (value instanceof Reader reader) {
      return text(reader, Long.MAX_VALUE);
    }
    return temporals.of(value, TemporalLiterals.naturalType(value), null);
  }

  /** The literal of a value in one of {@link Types}; a negative scale keeps a decimal's own. */
  Object as(Object value, int type, int scale) throws SQLException {
    if (TemporalLiterals.accepts(value)) {
      return temporals.of(value, type, null);
    }
    Object literal = of(value);
    return switch (type) {
      case Types.BOOLEAN -> truth(literal) ? 1L : 0L;
      case Types.BIT -> value instanceof String ? as(value, Types.BOOLEAN, scale) : literal;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> number(decimal(literal).toBigInteger());
      case Types.BIGINT -> value instanceof String ? number(decimal(literal)) : literal;
      case Types.REAL -> number(decimal(literal).floatValue());
      case Types.FLOAT, Types.DOUBLE -> number(decimal(literal).doubleValue());
      case Types.DECIMAL, Types.NUMERIC ->
          number(
              scale < 0
                  ? decimal(literal)
                  : decimal(literal).setScale(scale, RoundingMode.HALF_UP));
      default -> literal;
    };
  }

  /** MySQL reads a number with an exponent as a DOUBLE, and any other as exact. */
  static Object number(Number value) throws SQLException {
    if (value instanceof Double || value instanceof Float) {
      if (!Double.isFinite(value.doubleValue())) {
        throw JdbcErrors.illegal(
            "'" + value + "' is not a valid numeric or approximate numeric value");
      }
      String text = value.toString();
      return text.contains("E") ? Double.valueOf(text) : new BigDecimal(text);
    }
    if (value instanceof BigInteger whole) {
      return whole.bitLength() < Long.SIZE ? whole.longValue() : new BigDecimal(whole);
    }
    if (value instanceof BigDecimal decimal) {
      return exact(decimal);
    }
    return value.longValue();
  }

  private static Object exact(BigDecimal decimal) throws SQLException {
    if (Math.abs((long) decimal.scale()) > Double.MAX_EXPONENT) {
      throw JdbcErrors.illegal("The exponent of a BigDecimal parameter is out of MySQL's range.");
    }
    return decimal.scale() > 0 ? decimal : number(decimal.toBigInteger());
  }

  static byte[] bytes(InputStream stream, long length) throws SQLException {
    try {
      return stream.readNBytes(limit(length));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Connector/J sends a stream of characters as a binary string. */
  static byte[] text(Reader reader, long length) throws SQLException {
    var text = new StringWriter();
    try {
      reader.transferTo(text);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return text.getBuffer()
        .substring(0, Math.min(limit(length), text.getBuffer().length()))
        .getBytes(UTF_8);
  }

  private static int limit(long length) {
    return length < 0 ? Integer.MAX_VALUE : (int) Math.min(length, Integer.MAX_VALUE);
  }

  private static SQLException unreadable(IOException cause) {
    return new SQLException(
        "Cannot read the stream of a parameter: " + cause.getMessage(), "S1000", cause);
  }

  private static boolean truth(Object literal) throws SQLException {
    return switch (literal.toString().toLowerCase(Locale.ROOT)) {
      case "true", "y" -> true;
      case "false", "n" -> false;
      default -> decimal(literal).signum() != 0;
    };
  }

  private static BigDecimal decimal(Object literal) throws SQLException {
    try {
      var decimal = new BigDecimal(literal.toString());
      exact(decimal);
      return decimal;
    } catch (NumberFormatException e) {
      throw JdbcErrors.illegal("Cannot convert the parameter to a number.");
    }
  }
}
