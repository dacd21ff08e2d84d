package io.mzmysql.jdbc.result;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a value that is not NULL as a Java number or boolean. */
record NumberReader(TypeMapping mapping) {
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final Pattern FRACTION = Pattern.compile("-?\\d*\\.\\d*|.*[eE].*");

  /** The value as a signed integer of so many bits. A fraction is cut off. */
  long integer(Object value, MySqlType type, int bits) throws SQLException {
    long most = Long.MAX_VALUE >> (Long.SIZE - bits);
    if (type.isInteger()) {
      long whole = (Long) value;
      if (whole <= most && whole >= (type.unsigned() ? 0 : ~most)) {
        return whole;
      }
    }
    if (type.kind() == Kind.BIT && (bits == Long.SIZE || (Long) value >>> bits == 0)) {
      return (Long) value;
    }
    Number number = number(value, type);
    if (mapping.checkRanges() && !isWithin(number, most)) {
      throw outOfRange(number, "an integer of " + bits + " bits");
    }
    return number instanceof Double && bits < Long.SIZE ? number.intValue() : number.longValue();
  }

  /** Connector/J reads a string of one byte as that byte, not as a digit. */
  byte asByte(Object value, MySqlType type) throws SQLException {
    if (!TextReader.isString(type)) {
      return (byte) integer(value, type, Byte.SIZE);
    }
    byte[] bytes = TextReader.plain(value, type, mapping).getBytes(mapping.encoding());
    if (bytes.length == 0 ? !mapping.emptyIsZero() : bytes.length > 1 && mapping.checkRanges()) {
      throw outOfRange(TextReader.plain(value, type, mapping), "a byte");
    }
    return bytes.length == 0 ? 0 : bytes[0];
  }

  boolean asBoolean(Object value, MySqlType type) throws SQLException {
    String word = TextReader.isString(type) ? TextReader.plain(value, type, mapping) : "";
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "y", "yes", "t", "true" -> true;
      case "n", "no", "f", "false" -> false;
      default -> {
        double number = type.kind() == Kind.BIT ? (Long) value : asDouble(value, type);
        yield number > 0 || number == -1;
      }
    };
  }

  double asDouble(Object value, MySqlType type) throws SQLException {
    return number(value, type).doubleValue();
  }

  float asFloat(Object value, MySqlType type) throws SQLException {
    double number = asDouble(value, type);
    if (mapping.checkRanges() && Math.abs(number) > Float.MAX_VALUE) {
      throw outOfRange(number, "a float");
    }
    return (float) number;
  }

  BigDecimal asDecimal(Object value, MySqlType type) throws SQLException {
    return exact(number(value, type));
  }

  /**
   * The value as the server's text holds it: FLOAT has six digits, and a declared scale applies.
   */
  static Number sent(Object value, MySqlType type) {
    if (value instanceof Long whole) {
      return whole < 0 && type.unsigned() ? new BigDecimal(Long.toUnsignedString(whole)) : whole;
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
    }
    boolean allDigits = type.kind() == Kind.DOUBLE && type.scale() >= MySqlType.FLOATING;
    return allDigits ? (Double) value : Double.valueOf(ValueText.of(value, type));
  }

  private Number number(Object value, MySqlType type) throws SQLException {
    if (TextReader.isString(type)) {
      return parse(TextReader.plain(value, type, mapping));
    }
    if (type.isTemporal()) {
      throw TextReader.cannotConvert(type, "a number");
    }
    return sent(value, type);
  }

  private Number parse(String text) throws SQLException {
    if (text.isEmpty() && mapping.emptyIsZero()) {
      return 0L;
    }
    if (WHOLE.matcher(text).matches()) {
      return new BigDecimal(new BigInteger(text));
    }
    try {
      double number = FRACTION.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
      if (Double.isFinite(number)) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw TextReader.cannotRead(text, "a number");
    }
    throw TextReader.cannotRead(text, "a number");
  }

  private static boolean isWithin(Number number, long most) {
    if (number instanceof Double real) {
      return real >= (double) ~most && real <= (double) most;
    }
    BigDecimal exact = exact(number);
    return exact.compareTo(BigDecimal.valueOf(~most)) >= 0
        && exact.compareTo(BigDecimal.valueOf(most)) <= 0;
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return number instanceof Double real
        ? BigDecimal.valueOf(real)
        : BigDecimal.valueOf(number.longValue());
  }

  private static SQLException outOfRange(Object value, String target) {
    return new SQLDataException(
        "Value '%s' is outside the range of %s. Use a wider getter.".formatted(value, target),
        "22003");
  }
}
