package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ANY_VALUE: its operand, exempt from ONLY_FULL_GROUP_BY. */
record AnyValue(Expression operand) implements Expression {
  @Override
  public MySqlType type() {
    return operand.type();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public Coercibility coercibility() {
    return operand.coercibility();
  }

  @Override
  public List<Expression> children() {
    return List.of(operand);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new AnyValue(children.get(0));
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return operand.evaluate(frame);
  }
}
