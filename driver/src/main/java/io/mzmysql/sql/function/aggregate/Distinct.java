package io.mzmysql.sql.function.aggregate;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes on the first row of each combination of values that has no NULL. */
final class Distinct extends Holding {
  private final List<Ordering> orderings;
  private final Accumulator next;
  private final Set<Object> seen = new HashSet<>();

  private Distinct(List<Ordering> orderings, Accumulator next) {
    this.orderings = orderings;
    this.next = next;
  }

  /** Rows are told apart by the arguments, which lead the aggregate's children. */
  static Supplier<Accumulator> over(List<Expression> arguments, Supplier<Accumulator> next) {
    List<Ordering> orderings =
        arguments.stream().map(argument -> Ordering.of(argument.type())).toList();
    return () -> new Distinct(orderings, next.get());
  }

  @Override
  public void add(@Nullable Object[] values) {
    Object[] keys = new Object[orderings.size()];
    for (int i = 0; i < keys.length; i++) {
      Object value = values[i];
      if (value == null) {
        return;
      }
      keys[i] = orderings.get(i).key(value);
    }
    if (seen.add(keys.length == 1 ? keys[0] : List.of(keys))) {
      for (int i = 0; i < keys.length; i++) {
        hold(values[i]);
      }
      next.add(values);
    }
  }

  @Override
  public @Nullable Object result() {
    return next.result();
  }
}
