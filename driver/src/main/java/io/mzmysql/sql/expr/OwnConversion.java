package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A function that MySQL converts to some types by a rule of its own. DAYNAME as a number, for one,
 * is the weekday.
 *
 * @param function with the operand, it decides the rule
 * @param route gives the expression to convert instead, from the operand and the target
 */
public record OwnConversion(
    String function, Expression operand, BiFunction<Expression, MySqlType, Expression> route)
    implements Wrapper {

  /** A number that loses its fraction, and is not rounded, where an integer is wanted. */
  public static Expression truncating(Expression number) {
    return new OwnConversion(
        "truncating", number, (operand, target) -> target.isInteger() ? whole(operand) : operand);
  }

  private static Expression whole(Expression number) {
    Converter cut =
        number.type().isFloatingPoint()
            ? (value, frame) -> (Double) value - (Double) value % 1
            : (value, frame) -> ((BigDecimal) value).setScale(0, RoundingMode.DOWN);
    Expression whole = Call.unary("whole", number, number.type(), false, cut);
    return Conversions.integer(whole);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new OwnConversion(function, children.get(0), route);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return operand.evaluate(frame);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof OwnConversion that
        && function.equals(that.function)
        && operand.equals(that.operand);
  }

  @Override
  public int hashCode() {
    return operand.hashCode();
  }

  Expression sourceFor(MySqlType target) {
    return route.apply(operand, target);
  }
}
