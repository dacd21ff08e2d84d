package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Numbers;
import java.math.BigDecimal;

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
    if (to.kind() == Kind.YEAR && !from.isTemporal()) {
      return year(constant);
    }
    if ((to.kind() == Kind.TIME && !from.isTemporal()) || (to.hasDate() && number)) {
      MySqlType target =
          to.hasDate() ? MySqlType.dateTime(Times.MAX_FSP) : MySqlType.time(Times.MAX_FSP);
      return ifConvertible(constant, target, Converters.between(from, target));
    }
    if (to.isInteger() && from.isText()) {
      return integer(constant, to);
    }
    return constant;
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
    boolean text = !Types.isNumber(constant.type());
    Expression number = Conversions.decimal(constant);
    Expression year =
        Call.unary(
            "year",
            number,
            Types.ANY_DECIMAL,
            false,
            (value, frame) -> {
              long whole = Numbers.toLong((BigDecimal) value, false);
              boolean twoDigits = whole < 100 && whole >= (text ? 0 : 1);
              return twoDigits ? BigDecimal.valueOf(Calendar.fullYear((int) whole)) : value;
            });
    return constant.type().isInteger() ? Conversions.integer(year) : year;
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
