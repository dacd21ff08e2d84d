package io.mzmysql.sql.expr;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a DECIMAL the scale of its type. MySQL divides to more digits than it shows, and further
 * arithmetic and comparisons see them all: they take the operand from under this node.
 */
public record Rounded(Expression operand) implements Wrapper {
  /** The result of an operation on numbers with hidden digits, which MySQL 9 rounds at once. */
  public static Expression result(Expression exact, Settings settings) {
    var shown = new Rounded(exact);
    return settings.dialect().roundsQuotients() ? Conversions.stored(shown) : shown;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Rounded(children.get(0));
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    var value = (BigDecimal) operand.evaluate(frame);
    return value == null ? null : value.setScale(type().scale(), RoundingMode.HALF_UP);
  }
}
