package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The argument values of one evaluation of a function. The typed getters need a non-NULL value. */
public final class Values {
  private final Expression[] arguments;
  private final @Nullable Object[] values;
  private final Frame frame;

  private Values(Expression[] arguments, Frame frame) {
    this.arguments = arguments;
    this.values = new Object[arguments.length];
    this.frame = frame;
  }

  static Call.Evaluator evaluator(List<Expression> bound, Arguments.Body body, boolean lazy) {
    Expression[] arguments = bound.toArray(Expression[]::new);
    return frame -> {
      var values = new Values(arguments, frame);
      for (int i = 0; !lazy && i < arguments.length; i++) {
        if (values.get(i) == null) {
          return null;
        }
      }
      return body.apply(values);
    };
  }

  public int size() {
    return arguments.length;
  }

  public Frame frame() {
    return frame;
  }

  public MySqlType type(int position) {
    return arguments[position].type();
  }

  public @Nullable Object get(int position) {
    if (values[position] == null) {
      values[position] = arguments[position].evaluate(frame);
    }
    return values[position];
  }

  public Object value(int position) {
    return Objects.requireNonNull(get(position));
  }

  /** An integer, or a packed date or time. */
  public long integer(int position) {
    return (Long) value(position);
  }

  public double real(int position) {
    return (Double) value(position);
  }

  public BigDecimal decimal(int position) {
    return (BigDecimal) value(position);
  }

  public String text(int position) {
    return (String) value(position);
  }

  public byte[] bytes(int position) {
    return (byte[]) value(position);
  }
}
