package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The kinds of operand that {@code operations.txt} names. NULL is of those before NONE. */
enum Operand {
  ANY(value -> true),
  NUMBER(typed(MySqlType::isNumeric)),
  INTEGER(typed(type -> type.isInteger() && !type.zerofill())),
  /** Any integer but a BIGINT UNSIGNED. */
  SMALL(typed(type -> type.isInteger() && !(type.unsigned() && type.kind() == Kind.BIGINT))),
  ZEROFILL(typed(type -> type.isInteger() && type.zerofill())),
  DECIMAL(typed(type -> type.kind() == Kind.DECIMAL)),
  DOUBLE(typed(type -> type.kind() == Kind.DOUBLE)),
  FLOATING(typed(MySqlType::isFloatingPoint)),
  /** A column or literal. As text, a computed value has other digits on MariaDB. */
  PLAIN_FLOAT(
      value ->
          value.type().isFloatingPoint()
              && value.children().isEmpty()
              && !(value instanceof Literal known && Objects.equals(known.value(), -0.0))),
  PLAIN_DOUBLE(PLAIN_FLOAT.test.and(DOUBLE.test)),
  /** What ROUND gives, which has a fixed count of decimals. */
  ROUNDED_DOUBLE(value -> value.type().kind() == Kind.DOUBLE && Results.isRounded(value)),
  YEAR(typed(type -> type.kind() == Kind.YEAR)),
  BIT(typed(type -> type.kind() == Kind.BIT)),
  /** DATE, DATETIME or TIMESTAMP. */
  DATE(typed(MySqlType::hasDate)),
  DATETIME(typed(type -> type.hasDate() && type.kind() != Kind.DATE)),
  TIME(typed(type -> type.kind() == Kind.TIME)),
  /** It has no fraction. */
  WHOLE_TIME(typed(type -> type.kind() == Kind.TIME && type.scale() == 0)),
  TEXT(value -> isText(value.type()) && !JsonText.isExtracted(value)),
  /** A column or a part of JSON. Other text may be a cast, for which MariaDB rounds a quotient. */
  PLAIN_TEXT(
      value ->
          isText(value.type())
              && (value.children().isEmpty() || JsonText.isPart(value))
              && !(value instanceof Literal)),
  UNICODE(typed(type -> isText(type) && type.characterSet().sqlName().startsWith("utf8"))),
  /** Text or a label under a collation that is implemented. */
  COLLATED(typed(type -> (isText(type) || type.isLabelled()) && type.collation().isImplemented())),
  /** Text that is checked, row by row, to be written as {@link #DATE_TEXT} is. */
  TEXT_AS_DATE(value -> isText(value.type()) && !JsonText.isExtracted(value)),
  /** Likewise, and to have no time. */
  TEXT_AS_DAY(TEXT_AS_DATE.test),
  LABEL(typed(MySqlType::isLabelled)),
  BYTES(value -> value.type().isBinary() && !(value instanceof BinaryLiteral)),
  HEX(BinaryLiteral.class::isInstance),
  GEOMETRY(typed(type -> type.kind() == Kind.GEOMETRY)),
  /** UUID, INET4 or INET6. */
  ADDRESS(typed(MySqlType::isFixedBinary)),
  /** What JSON_EXTRACT gives. */
  JSON(JsonText::isExtracted),
  /** Says that there is no such operand. */
  NONE(value -> false),
  NOT_NULL(value -> !value.nullable() && (isText(value.type()) || value.type().isInteger())),
  /** The remaining kinds are constants. */
  COUNT(constant("\\d{1,9}")),
  SCALE(constant("-\\d|[12]?\\d")),
  NUMERAL(constant("-?\\d{1,15}(\\.\\d{1,15})?")),
  NOT_EMPTY(constant("(?s).+")),
  DATE_NUMBER(constant("0|[1-9]\\d{3}(0[1-9]|1[0-2])(0[1-9]|1\\d|2[0-8])")),
  DATE_TEXT(constant(Operand.DATE_FORM)),
  /** The same with a fraction of a second. */
  FINE_DATE_TEXT(constant(Operand.FINE_DATE_FORM)),
  TIME_TEXT(constant(Operand.TIME_FORM)),
  DATE_FORMAT(constant("(?s)(?!.*%j).*")),
  TIME_FORMAT(constant("([^%]|%[HkhIliSsfprT%])*+")),
  /** A JSON path of plain names and indexes. */
  PATH(constant(JsonScanner.PATH)),
  /** The same, where a step may be {@code [*]}. */
  WIDE_PATH(constant(JsonScanner.WIDE_PATH)),
  ONE_OR_ALL(constant("(?i)one|all")),
  /** A replacement that refers to no group. */
  PLAIN_REPLACEMENT(constant("[^\\\\$]*")),
  /** A JSON scalar, or an array of those. */
  FLAT_JSON(constant("\\[?[^\\[{]*")),
  /** A regular expression that PCRE and ICU read alike. */
  PATTERN(
      constant(
          "(?!.*(\\(\\?|&&|--|\\[\\^?]|\\[:(?!alpha|digit|alnum|space)|\\[[^]]*\\[[^:]))"
              + "([\\w #@,:;/=<>'\"!%~.^$|?*+()\\[\\]{}-]|\\\\[dswDSW.+*?()|$^/-])++"));

  private static final String CLOCK_FORM = ":[0-5]?\\d(:[0-5]?\\d)?";
  static final String DAY_FORM = "[1-9]\\d{3}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\\d|3[01])";
  static final String DATE_FORM = DAY_FORM + "([ T]([01]?\\d|2[0-3])" + CLOCK_FORM + ")?";
  static final String TIME_FORM = "-?\\d{1,2}" + CLOCK_FORM;
  static final String FRACTION_FORM = "(\\.\\d{1,6})?";
  static final String FINE_DATE_FORM =
      DATE_FORM + "|" + DAY_FORM + "[ T]([01]\\d|2[0-3])(:[0-5]\\d){2}" + FRACTION_FORM;
  static final String MOMENT_FORM = "0000-00-00( 00:00:00)?|" + DATE_FORM + FRACTION_FORM;

  private final Predicate<Expression> test;

  Operand(Predicate<Expression> test) {
    this.test = test;
  }

  boolean fits(Expression value) {
    return (value.type().kind() == Kind.NULL && compareTo(NONE) < 0) || test.test(value);
  }

  private static boolean isText(MySqlType type) {
    return type.isText() && !type.isFixedBinary();
  }

  private static Predicate<Expression> typed(Predicate<MySqlType> test) {
    return value -> test.test(value.type());
  }

  private static Predicate<Expression> constant(String form) {
    Pattern pattern = Pattern.compile(form);
    return value -> {
      Literal known = Constants.literal(value);
      return known != null
          && (known.type().isText() || known.type().isNumeric())
          && known.value() != null
          && pattern.matcher(ValueText.of(known.value(), known.type())).matches();
    };
  }
}
