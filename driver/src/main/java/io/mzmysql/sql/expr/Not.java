package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** NOT of a condition; also the negated forms of BETWEEN, IN, LIKE and IS NULL. */
public record Not(Expression operand) implements Condition {
  @Override
  public List<Expression> children() {
    return List.of(operand);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Not(children.get(0));
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = operand.evaluate(frame);
    return value == null ? null : Truth.of(!Truth.holds(value));
  }
}
