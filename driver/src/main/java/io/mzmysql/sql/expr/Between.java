package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** BETWEEN over three operands that share one {@link Ordering}. */
public record Between(Expression operand, Expression low, Expression high, Ordering ordering)
    implements Condition {

  @Override
  public List<Expression> children() {
    return List.of(operand, low, high);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Between(children.get(0), children.get(1), children.get(2), ordering);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = operand.evaluate(frame);
    if (value == null) {
      return null;
    }
    Object least = low.evaluate(frame);
    Object most = high.evaluate(frame);
    if ((least != null && ordering.compare(value, least) < 0)
        || (most != null && ordering.compare(value, most) > 0)) {
      return Truth.FALSE;
    }
    return least == null || most == null ? null : Truth.TRUE;
  }
}
