package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND over conditions, none of which is itself an AND. */
public record And(List<Expression> children) implements Condition {
  @Override
  public Expression withChildren(List<Expression> others) {
    return new And(others);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return Truth.combine(children, false, frame);
  }
}
