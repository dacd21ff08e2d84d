package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import java.math.BigDecimal;
import java.util.Objects;

/** Gives a constant the type of the column that it is compared with, where MySQL does. */
final class ColumnConstants {
  /** Integers up to this are exact as doubles, so comparing them either way gives one answer. */
  private static final double EXACT_DOUBLES = 1L << 53;

  private ColumnConstants() {}

  static Expression adapt(Expression constant, Expression column) {
    MySqlType from = constant.type();
    MySqlType to = column.type();
    if (!constant.constant()
        || !isColumn(column)
        || from.kind() == Kind.NULL
        || from.kind() == Kind.JSON) {
      return constant;
    }
    boolean number = Types.isNumber(from);
    if (to.kind() == Kind.YEAR) {
      return year(constant instanceof BinaryLiteral literal ? literal.number() : constant);
    }
    if ((to.kind() == Kind.TIME && from.kind() != Kind.TIME) || (to.hasDate() && number)) {
      MySqlType target =
          to.hasDate() ? MySqlType.dateTime(Times.MAX_FSP) : MySqlType.time(Times.MAX_FSP);
      Converter converter = Converters.between(from, target);
      return ifConvertible(
          constant,
          target,
          (value, frame) -> isClean(value, from) ? converter.apply(value, frame) : null);
    }
    if (to.isInteger() && from.isText()) {
      return integer(constant, to);
    }
    return constant;
  }

  /** MySQL keeps a constant as it is if storing it in the column would give a warning. */
  private static boolean isClean(Object value, MySqlType type) {
    if (value instanceof String text) {
      return TemporalParser.whole(text, Kind.TIME) != null
          || TemporalParser.whole(text, Kind.DATETIME) != null;
    }
    return !(type.unsigned() && value instanceof Long integer && integer < 0);
  }

  private static boolean isColumn(Expression operand) {
    return operand.children().isEmpty() && !operand.constant();
  }

  /** Keeps the column free of conversions, so that its index serves {@code id = '7'}. */
  private static Expression integer(Expression text, MySqlType column) {
    Literal exact = Constants.literal(Conversions.decimal(text));
    if (exact != null
        && exact.value() instanceof BigDecimal value
        && value.stripTrailingZeros().scale() <= 0
        && (Math.abs(value.doubleValue()) < EXACT_DOUBLES || column.kind() == Kind.BIGINT)
        && Numbers.fits(value.toBigInteger(), column.unsigned())) {
      return Literal.number(value.toBigInteger().toString());
    }
    return column.kind() == Kind.BIGINT ? Conversions.decimal(text) : text;
  }

  /** A year of two digits gets its century. */
  private static Expression year(Expression constant) {
    MySqlType from = constant.type();
    Converter toNumber = Converters.between(from, Types.ANY_DECIMAL);
    Expression year =
        Call.unary(
            "year",
            Conversions.stored(constant),
            Types.ANY_DECIMAL,
            false,
            (value, frame) -> {
              var number = (BigDecimal) Objects.requireNonNull(toNumber.apply(value, frame));
              long whole = Numbers.toLong(number, false);
              boolean twoDigits =
                  (whole > 0 && whole < 100) || value.equals("0") || value.equals("00");
              return twoDigits ? BigDecimal.valueOf(Calendar.fullYear((int) whole)) : number;
            });
    return from.isInteger() ? Conversions.to(year, Types.integer(19, from.unsigned())) : year;
  }

  private static Expression ifConvertible(
      Expression constant, MySqlType type, Converter converter) {
    Expression converted =
        Call.unary(
            "compared as " + type.name(),
            constant,
            type,
            false,
            (value, frame) -> {
              Object result = converter.apply(value, frame);
              if (result == null) {
                throw SqlError.unsupported(
                    "comparing a date or time column with a parameter that is none");
              }
              return result;
            });
    return Constants.isKnown(constant) && !(converted instanceof Literal) ? constant : converted;
  }
}
