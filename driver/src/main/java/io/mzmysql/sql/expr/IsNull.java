package io.mzmysql.sql.expr;

import java.util.List;

/** IS NULL. */
public record IsNull(Expression operand) implements Condition {
  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public List<Expression> children() {
    return List.of(operand);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new IsNull(children.get(0));
  }

  @Override
  public Object evaluate(Frame frame) {
    return Truth.of(operand.evaluate(frame) == null);
  }
}
