package io.mzmysql.sql.expr;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something derived from some expressions, such as a compiled pattern. It is made once for
 * literals, once in each execution for other constants, and otherwise for each row.
 */
public final class Prepared<T> {

  private final Function<Frame, @Nullable T> make;
  private final Function<Frame, @Nullable Object> untyped;
  private final Object key = new Object();
  private final boolean constant;
  private final @Nullable T ready;

  /** The function may evaluate the inputs, and no other expression. */
  public Prepared(List<Expression> inputs, Function<Frame, @Nullable T> make) {

    this.make = make;
    this.untyped = make::apply;
    this.constant = inputs.stream().allMatch(Expression::constant);
    this.ready = inputs.stream().allMatch(Constants::isKnown) ? Constants.attempt(make) : null;
  }

  /** Derives from one expression's value; NULL gives null. */
  public static <T> Prepared<T> of(Expression input, Function<Object, @Nullable T> make) {
    return new Prepared<>(
        List.of(input),
        frame -> {
          Object value = input.evaluate(frame);
          return value == null ? null : make.apply(value);
        });
  }

  boolean constant() {
    return constant;
  }

  @SuppressWarnings("unchecked") // Only make's results are remembered under the key.
  public @Nullable T get(Frame frame) {
    if (ready != null) {
      return ready;
    }
    return constant ? (T) frame.execution().remember(key, untyped, frame) : make.apply(frame);
  }

  /** All are equal, so that a node which holds one compares by its children alone. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Prepared;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
