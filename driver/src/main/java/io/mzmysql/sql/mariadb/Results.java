package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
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
  private static final int INT_DIGITS = 9;

  private Results() {}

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
      case "%", "MOD" -> Guards.remainder(operands.get(0), result, settings);
      case "NULLIF" -> nullIf(operands, result, settings);
      case "DAYNAME" -> retyped(result, result.type(), settings);
      case "UNIX_TIMESTAMP" ->
          operands.isEmpty() ? result : withMicroseconds(Guards.unixTimestamp(result, settings));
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

  /** A fraction of a second has six digits within, which makes a quotient longer. */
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
            (value, frame) -> ((BigDecimal) value).setScale(Times.MAX_FSP)));
  }

  /** A computed column of the result: a short integer is an INT, and zero has no sign. */
  static Expression sent(Expression value) {
    MySqlType type = value.type();
    if (type.isFloatingPoint()) {
      return Call.unary("unsigned zero", value, type, false, (v, frame) -> (Double) v + 0.0);
    }
    if (type.kind() != Kind.BIGINT || Types.precision(type) > INT_DIGITS) {
      return value;
    }
    MySqlType narrow = MySqlType.integer(Kind.INT, type.unsigned()).withLength(type.length());
    return Call.unary("int", value, narrow, false, (v, frame) -> v);
  }

  /** The chosen branch becomes a value of the merged type, where MySQL passes it on as it is. */
  private static Expression chosen(
      List<Expression> branches, Expression result, Settings settings) {
    MySqlType type = result.type();
    if (!(result instanceof Case) || type.isInteger()) {
      return result;
    }
    if (type.kind() == Kind.DECIMAL) {
      return new Rounded(result);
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
      return retyped(result, Types.real(scale), settings);
    }
    if (type.isInteger() && scale > 0 && operands.get(0).contains(Results::mayMergeSigns)) {
      throw MariaDb.refusal(operation + " to decimals of a choice among unsigned integers");
    }
    if (type.kind() != Kind.DECIMAL || scale <= type.scale()) {
      return result;
    }
    Expression operand = operands.get(0);
    if (operation.equals("TRUNCATE") && Conversions.hasInnerScale(operand)) {
      throw MariaDb.refusal("TRUNCATE of a quotient to more decimals than it shows");
    }
    return Conversions.to(
        Conversions.decimal(operand), Types.decimal(Types.integerDigits(type) + scale, scale));
  }

  /** MariaDB makes a DECIMAL of some choices between signed and unsigned integers. */
  static boolean mayMergeSigns(Expression node) {
    return !(node instanceof Arithmetic)
        && node.children().stream().anyMatch(child -> child.type().unsigned());
  }

  /** The same value, of which nothing but this type is known. */
  private static Expression retyped(Expression value, MySqlType type, Settings settings) {
    return new Arguments("value", List.of(value), settings)
        .coercibility(value.coercibility())
        .returns(type, v -> v.value(0));
  }
}
