package io.mzmysql.replication.schema.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.text.FixedBinary;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;

/**
 * Gives the value that a column makes of its DEFAULT literal. MySQL refuses a default that is out
 * of range or too long, so only rounding and padding are left to do.
 */
final class DefaultValues {
  private static final int TWO_DIGIT_YEAR_PIVOT = 70;

  private DefaultValues() {}

  static Object of(Literal literal, MySqlType type, Session session) {
    FixedBinary form = type.collation().fixedBinary();
    if (form != null) {
      return Optional.ofNullable(form.canonical(literal.textIn(CharacterSet.ASCII)))
          .orElseThrow(() -> new NotUnderstood("a default in an unusual form"));
    }
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> rounded(literal, 0).longValue();
      case DECIMAL -> rounded(literal, type.scale());
      case FLOAT, DOUBLE -> floatingPoint(literal, type);
      case BIT -> bits(literal);
      case YEAR -> year(literal);
      case DATE, TIME, DATETIME, TIMESTAMP -> TemporalDefaults.of(literal, type, session);
      case CHAR -> Literal.withoutTrailingSpaces(text(literal, type));
      case VARCHAR -> text(literal, type);
      case BINARY -> Arrays.copyOf(bytes(literal), type.precision());
      case VARBINARY -> bytes(literal);
      case ENUM -> position(labels(literal, type), type) + 1L;
      case SET -> members(labels(literal, type), type);
      case NULL, TEXT, BLOB, JSON, GEOMETRY, VECTOR ->
          throw new NotUnderstood("a literal default for " + type.name());
    };
  }

  private static BigDecimal rounded(Literal literal, int scale) {
    BigDecimal number = literal.number();
    // A double rounds by its binary value, and an exponent could ask for a huge power of ten.
    if ((literal.kind() == Kind.FLOAT && number.scale() > scale) || number.scale() > 100) {
      throw new NotUnderstood("a floating-point default that is rounded");
    }
    return number.setScale(scale, RoundingMode.HALF_UP);
  }

  private static double floatingPoint(Literal literal, MySqlType type) {
    double value =
        literal.isNegativeZero() ? -0.0 : Double.parseDouble(literal.number().toString());
    if (type.scale() != MySqlType.FLOATING) {
      double unit = Double.parseDouble("1e" + type.scale());
      double whole = Math.floor(value);
      value = Math.rint((value - whole) * unit) / unit + whole;
    }
    return type.kind() == MySqlType.Kind.FLOAT ? (double) (float) value : value;
  }

  private static long bits(Literal literal) {
    return literal.isNumber()
        ? wholeNumber(literal)
        : new BigInteger(1, literal.bytes()).longValue();
  }

  private static long wholeNumber(Literal literal) {
    if (literal.number().scale() != 0) {
      throw new NotUnderstood("a default that is no whole number");
    }
    return literal.number().longValue();
  }

  private static long year(Literal literal) {
    long year = wholeNumber(literal);
    boolean zeroYear = year == 0 && (literal.kind() != Kind.STRING || literal.bytes().length == 4);
    if (year >= 100 || zeroYear) {
      return year;
    }
    return year + (year < TWO_DIGIT_YEAR_PIVOT ? 2000 : 1900);
  }

  private static String text(Literal literal, MySqlType type) {
    String text = literal.textIn(type.characterSet());
    if (text.codePointCount(0, text.length()) > type.length()) {
      throw new NotUnderstood("a default that is cut");
    }
    return text;
  }

  static byte[] bytes(Literal literal) {
    return literal.isNumber()
        ? literal.textIn(CharacterSet.ASCII).getBytes(UTF_8)
        : literal.bytes();
  }

  private static String labels(Literal literal, MySqlType type) {
    if (literal.isNumber()) {
      throw new NotUnderstood("a number as the default of an ENUM or SET");
    }
    return literal.label(type.collation());
  }

  private static long members(String labels, MySqlType type) {
    long members = 0;
    if (!labels.isEmpty()) {
      for (String label : labels.split(",", -1)) {
        members |= 1L << position(label, type);
      }
    }
    return members;
  }

  private static int position(String label, MySqlType type) {
    Collation collation = type.collation();
    for (int i = 0; i < type.labels().size(); i++) {
      String member = type.labels().get(i);
      if (member.equals(label)
          || (collation.isImplemented() && collation.compare(member, label) == 0)) {
        return i;
      }
    }
    throw new NotUnderstood("a default that is not among the labels");
  }
}
