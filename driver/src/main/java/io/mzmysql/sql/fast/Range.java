package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.SortableDouble;
import io.mzmysql.sql.expr.Between;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that pass a comparison with constants. For longs it becomes two numbers, found by
 * asking the comparison's own ordering.
 */
final class Range {
  /** The longs from {@code low} to {@code high}, as signed numbers; none if low is the greater. */
  record Bounds(long low, long high) {
    static final Bounds NONE = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE);

    int[] select(Values.Longs values) {
      int[] rows = new int[low > high ? 0 : values.size()];
      long[] longs = values.longs();
      int count = 0;
      for (int row = 0; row < rows.length; row++) {
        rows[count] = row;
        // Without a branch, which the processor could not predict.
        count += atLeast(longs[row], low) & atLeast(high, longs[row]);
      }
      return values.nulls() == null ? Rows.first(rows, count) : withoutNulls(rows, count, values);
    }

    private static int atLeast(long a, long b) {
      long difference = a - b;
      return (int) (~(difference ^ ((a ^ b) & (difference ^ a))) >>> (Long.SIZE - 1));
    }

    private static int[] withoutNulls(int[] rows, int count, Values.Longs values) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += values.isNull(rows[i]) ? 0 : 1;
      }
      return Rows.first(rows, kept);
    }
  }

  private record Limit(Expression value, boolean included) {}

  private final Expression operand;
  private final Ordering ordering;
  private final @Nullable Limit low;
  private final @Nullable Limit high;
  private final Map<Form, Bounds> bounds = new ConcurrentHashMap<>();

  private Range(Expression operand, Ordering ordering, @Nullable Limit low, @Nullable Limit high) {
    this.operand = operand;
    this.ordering = ordering;
    this.low = low;
    this.high = high;
  }

  /** Returns null unless the condition is such a comparison, in an order that signed longs have. */
  static @Nullable Range of(Expression condition) {
    if (condition instanceof Between between
        && between.low().constant()
        && between.high().constant()
        && isNumeric(between.ordering())) {
      return new Range(
          between.operand(),
          between.ordering(),
          new Limit(between.low(), true),
          new Limit(between.high(), true));
    }
    if (!(condition instanceof Comparison comparison) || !isNumeric(comparison.ordering())) {
      return null;
    }
    if (comparison.right().constant()) {
      return of(
          comparison.left(), comparison.operator(), comparison.right(), comparison.ordering());
    }
    return comparison.left().constant()
        ? of(
            comparison.right(),
            comparison.operator().mirrored(),
            comparison.left(),
            comparison.ordering())
        : null;
  }

  private static @Nullable Range of(
      Expression operand, Comparison.Operator operator, Expression value, Ordering ordering) {
    Limit limit = new Limit(value, operator.holds(0));
    return switch (operator) {
      case EQUAL -> new Range(operand, ordering, limit, limit);
      case LESS, LESS_OR_EQUAL -> new Range(operand, ordering, null, limit);
      case GREATER, GREATER_OR_EQUAL -> new Range(operand, ordering, limit, null);
      case NOT_EQUAL, NULL_SAFE_EQUAL -> null;
    };
  }

  static boolean isNumeric(Ordering ordering) {
    return switch (ordering.domain()) {
      case SIGNED, DECIMAL, DOUBLE, DATETIME, TIME -> true;
      case UNSIGNED, TEXT, BINARY, JSON -> false;
    };
  }

  Expression operand() {
    return operand;
  }

  Bounds bounds(Form form, Execution execution) {
    return bounds.computeIfAbsent(form, key -> search(form, execution));
  }

  private Bounds search(Form form, Execution execution) {
    boolean real = form.equals(Form.DOUBLE);
    long least = real ? SortableDouble.encode(-Double.MAX_VALUE) : Long.MIN_VALUE;
    long most = real ? SortableDouble.encode(Double.MAX_VALUE) : Long.MAX_VALUE;
    LongPredicate aboveLow = test(low, 1, form, execution);
    LongPredicate belowHigh = test(high, -1, form, execution);
    if (!aboveLow.test(most) || !belowHigh.test(least)) {
      return Bounds.NONE;
    }
    return new Bounds(
        first(least, most, aboveLow), ~first(~most, ~least, flipped -> belowHigh.test(~flipped)));
  }

  private LongPredicate test(@Nullable Limit limit, int side, Form form, Execution execution) {
    Object value = limit == null ? null : limit.value().evaluate(execution);
    if (limit == null || value == null) {
      return candidate -> limit == null;
    }
    return candidate ->
        side * ordering.compare(form.box(candidate), value) >= (limit.included() ? 0 : 1);
  }

  /** The least long that passes a test which {@code most} passes. */
  private static long first(long least, long most, LongPredicate test) {
    long low = least;
    long high = most;
    while (low < high) {
      long middle = (low & high) + ((low ^ high) >> 1);
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
