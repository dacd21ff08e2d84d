package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Parameter;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The kinds of operand that {@code operations.txt} names. NULL is of every kind. */
enum Operand {
  ANY(value -> true),
  NONE(value -> false),
  INTEGER(typed(type -> type.isInteger() && !type.zerofill())),
  SIGNED(typed(type -> type.isInteger() && !type.unsigned())),
  /** Not BIGINT UNSIGNED. */
  SMALL(typed(type -> type.isInteger() && !(type.unsigned() && type.kind() == Kind.BIGINT))),
  ZEROFILL(typed(type -> type.isInteger() && type.zerofill())),
  DECIMAL(typed(type -> type.kind() == Kind.DECIMAL)),
  DOUBLE(typed(type -> type.kind() == Kind.DOUBLE)),
  FLOAT(typed(type -> type.kind() == Kind.FLOAT)),
  NUMBER(typed(MySqlType::isNumeric)),
  YEAR(typed(type -> type.kind() == Kind.YEAR)),
  BIT(typed(type -> type.kind() == Kind.BIT)),
  /** DATE, DATETIME or TIMESTAMP. */
  DATE(typed(MySqlType::hasDate)),
  TIME(typed(type -> type.kind() == Kind.TIME)),
  TEXT(
      value ->
          value.type().isText() && !value.type().isFixedBinary() && !JsonText.isExtracted(value)),
  LABEL(typed(MySqlType::isLabelled)),
  BYTES(value -> value.type().isBinary() && !(value instanceof BinaryLiteral)),
  HEX(BinaryLiteral.class::isInstance),
  GEOMETRY(typed(type -> type.kind() == Kind.GEOMETRY)),
  /** UUID, INET4 or INET6. */
  ADDRESS(typed(MySqlType::isFixedBinary)),
  /** What JSON_EXTRACT gives. */
  JSON(JsonText::isExtracted),
  /** A {@code ?} that is text. */
  PARAMETER(value -> value instanceof Parameter && value.type().isText()),
  /** The remaining kinds are constants. */
  COUNT(constant("\\d{1,9}")),
  NUMERAL(constant("-?\\d{1,15}(\\.\\d{1,15})?")),
  DATE_TEXT(
      constant(
          "[1-9]\\d{3}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\\d|3[01])([ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?)?")),
  TIME_TEXT(constant("-?\\d{1,2}:[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?")),
  /** A JSON path of plain names and indexes. */
  PATH(constant(JsonScanner.PATH)),
  /** A regular expression that PCRE and ICU read alike. */
  PATTERN(
      constant(
          "(?!.*(\\(\\?|&&|--|\\[\\[?\\^?]|\\[[^]]*\\[[^:]))([\\w @,:;/=<>'\"!%~.^$|?*+()\\[\\]{}-]|\\\\[dsw.+*?()|$^])++"));

  private final Predicate<Expression> test;

  Operand(Predicate<Expression> test) {
    this.test = test;
  }

  boolean fits(Expression value) {
    return value.type().kind() == Kind.NULL || test.test(value);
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
          && pattern.matcher(String.valueOf(known.value())).matches();
    };
  }
}
