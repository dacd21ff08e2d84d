package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SEC_TO_TIME of a quotient. It has more digits than it shows, and functions, casts and comparisons
 * see them.
 */
public record ShownTime(Expression exact, MySqlType type) implements Expression {
  public static Expression withHiddenDigits(Expression time) {
    return time instanceof ShownTime shown ? shown.exact : time;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public List<Expression> children() {
    return List.of(exact);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new ShownTime(children.get(0), type);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    long unit = Times.unit(type.scale());
    return exact.evaluate(frame) instanceof Long time
        ? TemporalConverters.signed(time / unit * unit, time < 0)
        : null;
  }
}
