package io.mzmysql.sql.exec;

import static java.util.Objects.requireNonNull;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.function.aggregate.Accumulator;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.parse.WindowSyntax.Edge;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.WindowCall;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sorted rows of one partition of a window, and the functions over them. */
final class Partition {
  private final Run run;
  private final List<SortStep.Entry> rows;
  private final SlotSet slots;
  private final boolean descending;
  private final int size;

  /** For each row, where its peers start and end, and how many sets of peers come before. */
  private final int[] peersFrom;

  private final int[] peersTo;
  private final int[] denseRank;

  Partition(Run run, List<SortStep.Entry> rows, SlotSet slots, List<OrderKey> order) {
    this.run = run;
    this.rows = rows;
    this.slots = slots;
    descending = !order.isEmpty() && order.get(0).descending();
    size = rows.size();
    peersFrom = new int[size];
    peersTo = new int[size];
    denseRank = new int[size];
    int from = 0;
    for (int to = 1, rank = 0; to <= size; to++) {
      if (to == size || !Arrays.equals(rows.get(from).key, rows.get(to).key)) {
        Arrays.fill(peersFrom, from, to, from);
        Arrays.fill(peersTo, from, to, to);
        Arrays.fill(denseRank, from, to, rank++);
        from = to;
      }
    }
  }

  /** The function's value for each row. */
  @Nullable Object[] compute(WindowCall call) {
    return switch (call.function()) {
      case ROW_NUMBER -> each(row -> row + 1L);
      case RANK -> each(row -> peersFrom[row] + 1L);
      case DENSE_RANK -> each(row -> denseRank[row] + 1L);
      case PERCENT_RANK -> each(row -> peersFrom[row] / Math.max(1.0, size - 1.0));
      case CUME_DIST -> each(row -> peersTo[row] / (double) size);
      case NTILE -> each(row -> bucket(row, count(call.arguments().get(0))));
      case LAG -> neighbours(call.arguments(), -1);
      case LEAD -> neighbours(call.arguments(), 1);
      case FIRST_VALUE -> nth(call, 1);
      case LAST_VALUE -> nth(call, 0);
      case NTH_VALUE -> nth(call, count(call.arguments().get(1)));
      case AGGREGATE -> aggregate(call, (Aggregate) call.arguments().get(0));
    };
  }

  /** The first buckets take one more row each, until the remainder is used up. */
  private long bucket(int row, int buckets) {
    int small = size / buckets;
    int inLarge = size % buckets * (small + 1);
    return 1L + (row < inLarge ? row / (small + 1) : size % buckets + (row - inLarge) / small);
  }

  private @Nullable Object[] neighbours(List<Expression> arguments, int direction) {
    int distance = direction * count(arguments.get(1));
    return each(
        row -> {
          int other = row + distance;
          return other >= 0 && other < size
              ? at(other, arguments.get(0))
              : at(row, arguments.get(2));
        });
  }

  /** Place 0 is the last. */
  private @Nullable Object[] nth(WindowCall call, int place) {
    int[] from = edges(call, call.start(), false);
    int[] to = edges(call, call.end(), true);
    return each(
        row -> {
          int chosen = place == 0 ? to[row] - 1 : from[row] + place - 1;
          return chosen >= from[row] && chosen < to[row]
              ? at(chosen, call.arguments().get(0))
              : null;
        });
  }

  /** A frame that only grows needs no new accumulator. One that only shrinks grows backwards. */
  private @Nullable Object[] aggregate(WindowCall call, Aggregate aggregate) {
    int[] from = edges(call, call.start(), false);
    int[] to = edges(call, call.end(), true);
    @Nullable Object[][] arguments = new Object[size][];
    for (int row = 0; row < size; row++) {
      slots.restore(rows.get(row).row);
      arguments[row] = run.evaluate(aggregate.children());
    }
    if (call.start().edge() != Edge.UNBOUNDED_PRECEDING && isSubtractable(aggregate)) {
      return differences(aggregate, arguments, from, to);
    }
    boolean backwards =
        call.end().edge() == Edge.UNBOUNDED_FOLLOWING
            && call.start().edge() != Edge.UNBOUNDED_PRECEDING
            && List.of("MIN", "MAX").contains(aggregate.name());
    @Nullable Object[] results = new Object[size];
    Accumulator sum = aggregate.newAccumulator();
    int low = backwards ? size : 0;
    int high = low;
    for (int done = 0; done < size; done++) {
      int row = backwards ? size - 1 - done : done;
      int before = backwards ? row + 1 : row - 1;
      if (done > 0 && from[row] == from[before] && to[row] == to[before]) {
        results[row] = results[before];
        continue;
      }
      if (!backwards && from[row] != low) {
        sum = aggregate.newAccumulator();
        low = from[row];
        high = low;
      }
      while (backwards ? low > from[row] : high < to[row]) {
        run.checkCancelled();
        sum.add(arguments[backwards ? --low : high++]);
      }
      results[row] = sum.result();
    }
    return results;
  }

  private static boolean isSubtractable(Aggregate aggregate) {
    return aggregate.name().equals("COUNT")
        || (aggregate.name().equals("SUM") && !aggregate.type().isFloatingPoint());
  }

  /** An exact sum over a frame is the difference of two running sums. */
  private @Nullable Object[] differences(
      Aggregate aggregate, @Nullable Object[][] arguments, int[] from, int[] to) {
    var sums = new BigDecimal[size + 1];
    long[] counts = new long[size + 1];
    Accumulator running = aggregate.newAccumulator();
    sums[0] = BigDecimal.ZERO;
    for (int row = 0; row < size; row++) {
      running.add(arguments[row]);
      sums[row + 1] = running.result() instanceof BigDecimal sum ? sum : BigDecimal.ZERO;
      counts[row + 1] = counts[row] + (Arrays.asList(arguments[row]).contains(null) ? 0 : 1);
    }
    return each(
        row -> {
          long count = Math.max(0, counts[to[row]] - counts[from[row]]);
          if (aggregate.name().equals("COUNT")) {
            return count;
          }
          return count == 0 ? null : sums[to[row]].subtract(sums[from[row]]);
        });
  }

  /** For each row, the first row of its frame, or for the end the row after its last. */
  private int[] edges(WindowCall call, WindowCall.Bound bound, boolean end) {
    int[] edges = new int[size];
    Edge edge = bound.edge();
    if (edge == Edge.UNBOUNDED_PRECEDING || edge == Edge.UNBOUNDED_FOLLOWING) {
      Arrays.fill(edges, edge == Edge.UNBOUNDED_PRECEDING ? 0 : size);
    } else if (call.rows()) {
      int distance = edge == Edge.CURRENT_ROW ? 0 : count(bound.operands().get(0));
      int shift = (edge == Edge.PRECEDING ? -distance : distance) + (end ? 1 : 0);
      Arrays.setAll(edges, row -> Math.max(0, Math.min(size, row + shift)));
    } else if (edge == Edge.CURRENT_ROW) {
      return end ? peersTo : peersFrom;
    } else {
      byte[][] limits = keys(bound.operands().get(0));
      byte[][] keys = keys(bound.operands().get(1));
      Arrays.setAll(edges, row -> firstFrom(keys, limits[row], end));
    }
    return edges;
  }

  private byte[][] keys(Expression value) {
    var writer = new KeyWriter(List.of(new OrderKey(value, descending)));
    byte[][] keys = new byte[size][];
    for (int row = 0; row < size; row++) {
      slots.restore(rows.get(row).row);
      keys[row] = writer.key(run);
    }
    return keys;
  }

  /** The first key that is at the limit or past it, or only past it. */
  private static int firstFrom(byte[][] keys, byte[] limit, boolean past) {
    int low = 0;
    for (int high = keys.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(keys[middle], limit) < (past ? 1 : 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Any count above the partition's size means the same. */
  private int count(Expression constant) {
    return (int) Math.min(size + 1L, (Long) requireNonNull(constant.evaluate(run)));
  }

  private @Nullable Object at(int row, Expression value) {
    slots.restore(rows.get(row).row);
    return value.evaluate(run);
  }

  private @Nullable Object[] each(IntFunction<@Nullable Object> function) {
    @Nullable Object[] results = new Object[size];
    for (int row = 0; row < size; row++) {
      results[row] = function.apply(row);
    }
    return results;
  }
}
