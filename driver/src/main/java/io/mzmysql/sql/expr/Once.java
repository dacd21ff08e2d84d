package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant that needs parameters or the session, evaluated once in each execution. */
public record Once(Expression operand, Prepared<Object> value) implements Wrapper {
  Once(Expression operand) {
    this(operand, new Prepared<>(List.of(operand), operand::evaluate));
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Once(children.get(0));
  }

  @Override
  public boolean constant() {
    return value.constant();
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return value.get(frame);
  }
}
