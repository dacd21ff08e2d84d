package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** OR over conditions, none of which is itself an OR. */
public record Or(List<Expression> children) implements Condition {
  @Override
  public Expression withChildren(List<Expression> others) {
    return new Or(others);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return Truth.combine(children, true, frame);
  }
}
