package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import java.math.BigDecimal;
import java.util.List;

/** Gives the results of operations the types and digits that they have on MariaDB. */
final class Results {
  private static final int RANK_SCALE = 10;

  private static final String ROUNDED = "rounded double";

  private Results() {}

  static boolean isRounded(Expression value) {
    return value instanceof Call call && call.name().equals(ROUNDED);
  }

  static Expression of(
      String operation, List<Expression> operands, Expression result, Settings settings) {
    return switch (operation) {
      case "IF" -> chosen(operands.subList(1, operands.size()), result, settings);
      case MariaDb.MERGE -> chosen(operands, result, settings);
      case "ROUND", "TRUNCATE", "CEIL", "CEILING", "FLOOR" ->
          rounded(operation, operands, result, settings);
      case "STD", "STDDEV", "STDDEV_POP", "STDDEV_SAMP", "VARIANCE", "VAR_POP", "VAR_SAMP" ->
          retyped(
              result,
              Types.real(operands.get(0).type().scale() + settings.divPrecisionIncrement()),
              settings);
      case "PERCENT_RANK", "CUME_DIST" -> retyped(result, Types.real(RANK_SCALE), settings);
      case "ROW_NUMBER", "RANK", "DENSE_RANK", "NTILE" ->
          retyped(result, Types.LONG_INTEGER, settings);
      case "%", "MOD" -> NumberGuards.remainder(operands.get(0), result, settings);
      case "NULLIF" -> nullIf(operands, result, settings);
      case "DIV" ->
          Integers.within(
              NumberGuards.wholeQuotient(operands, result, settings),
              Types.integerDigits(operands.get(0).type()));
      case "CAST AS SIGNED" ->
          operands.get(0).type().isNumeric()
              ? Integers.within(result, Types.precision(operands.get(0).type()))
              : result;
      case "TIME_TO_SEC" ->
          result.type().isInteger() ? Integers.as(result, MySqlType.BIGINT) : result;
      case "SIGN", "STRCMP" -> Integers.as(result, Types.integer(1, false));
      case "LOCATE", "INSTR", "REGEXP_INSTR", "JSON_LENGTH", "PERIOD_DIFF" ->
          Integers.as(result, MySqlType.INT);
      case "FROM_UNIXTIME" ->
          settings.dialect() == Dialect.MARIADB_11_8
              ? afterEpoch(operands.get(0), result, settings)
              : result;
      case "TIMEDIFF", "ADDTIME", "SUBTIME", "SEC_TO_TIME" -> Seconds.belowLimit(operation, result);
      case "DAYNAME" -> retyped(result, result.type(), settings);
      case "UNIX_TIMESTAMP" ->
          operands.isEmpty()
              ? result
              : withMicroseconds(DateGuards.unixTimestamp(result, settings));
      case "GREATEST", "LEAST" ->
          result.type().isNumeric()
                  && operands.stream().anyMatch(each -> each.type().kind() == Kind.NULL)
              ? retyped(Conversions.real(result), Types.real(result.type().scale()), settings)
              : result;
      default -> result;
    };
  }

  /** A quotient is compared as it is shown, and passed on with all its digits. */
  private static Expression nullIf(List<Expression> pair, Expression result, Settings settings) {
    if (pair.stream().noneMatch(Conversions::hasInnerScale)) {
      return result;
    }
    List<Expression> shown = Coercions.apply(MariaDb.COMPARISON, pair, settings);
    Expression equal = Comparisons.compare(Comparison.Operator.EQUAL, shown.get(0), shown.get(1));
    return Conditionals.searched(List.of(equal), List.of(Literal.NULL), pair.get(0), settings);
  }

  /** The result is a TIMESTAMP, which has no value for the first instant of 1970. */
  private static Expression afterEpoch(Expression seconds, Expression time, Settings settings) {
    return new Arguments("after epoch", List.of(seconds, time), settings)
        .real(0)
        .nullable()
        .coercibility(time.coercibility())
        .returns(time.type(), v -> v.real(0) == 0 ? null : v.value(1));
  }

  private static Expression withMicroseconds(Expression seconds) {
    if (seconds.type().kind() != Kind.DECIMAL) {
      return seconds;
    }
    return new Rounded(
        Call.unary(
            "microseconds",
            seconds,
            seconds.type(),
            false,
            (value, frame) -> Seconds.within((BigDecimal) value)));
  }

  /** A computed column of the result: a short integer is an INT, and zero has no sign. */
  static Expression sent(Expression value) {
    MySqlType type = value.type();
    if (type.isFloatingPoint()) {
      return Call.unary("unsigned zero", value, type, false, (v, frame) -> (Double) v + 0.0);
    }
    return Integers.narrowed(value);
  }

  /** The chosen branch becomes a value of the merged type, where MySQL passes it on as it is. */
  private static Expression chosen(
      List<Expression> branches, Expression result, Settings settings) {
    MySqlType type = result.type();
    if (!(result instanceof Case) || type.isInteger()) {
      return result;
    }
    if (type.kind() == Kind.DECIMAL) {
      return new Rounded(Conversions.decimal(result));
    }
    boolean alike =
        branches.stream()
            .map(Expression::type)
            .allMatch(own -> own.kind() == Kind.NULL || own.isText() || own.equals(type));
    return alike ? result : retyped(result, type, settings);
  }

  /** The result has as many decimals as are asked for, also if the operand has fewer. */
  private static Expression rounded(
      String operation, List<Expression> operands, Expression result, Settings settings) {
    Literal asked = operands.size() < 2 ? null : Constants.literal(operands.get(1));
    int scale = asked != null && asked.value() instanceof Long n ? (int) Math.max(0, n) : 0;
    MySqlType type = result.type();
    if (type.isFloatingPoint()) {
      return Call.unary(
          ROUNDED, result, Types.real(scale), false, (value, frame) -> (Double) value + 0.0);
    }
    if (scale > 0 && type.scale() == 0 && operands.get(0).contains(Integers::isRoundedToTens)) {
      throw MariaDb.refusal(operation + " to decimals of an integer that was rounded to tens");
    }
    if (type.isInteger() && operands.get(0).type().isInteger()) {
      boolean toTens = asked != null && asked.value() instanceof Long n && n < 0;
      return Integers.rounded(
          operands.get(0), result, toTens && operation.equals("ROUND"), settings);
    }
    if (type.isInteger()) {
      return Integers.within(result, Types.integerDigits(operands.get(0).type()) + 1);
    }
    if (type.kind() != Kind.DECIMAL || scale <= type.scale()) {
      return result;
    }
    Expression operand = operands.get(0);
    if (operation.equals("TRUNCATE") && Conversions.hasInnerScale(operand)) {
      throw MariaDb.refusal("TRUNCATE of a quotient to more decimals than it shows");
    }
    MySqlType longer = Types.decimal(Types.integerDigits(type) + scale, scale);
    return retyped(Conversions.to(Conversions.decimal(operand), longer), longer, settings);
  }

  /** The same value, of which nothing but this type is known. */
  private static Expression retyped(Expression value, MySqlType type, Settings settings) {
    return new Arguments("value", List.of(value), settings)
        .coercibility(value.coercibility())
        .returns(type, v -> v.value(0));
  }
}
