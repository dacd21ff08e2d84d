package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles expressions to kernels. */
final class Kernels {
  private final Host host;

  /** The slots that are computed from others, rather than read from a side of the batch. */
  private final Map<Integer, Kernel> computed = new HashMap<>();

  private final Filters filters;

  Kernels(Pipelines pipelines) {
    host = pipelines.host;
    filters = new Filters(this, pipelines);
  }

  /** Whether only the statement's own thread may evaluate an expression. */
  static boolean isSerial(Expression expression) {
    return !Slots.isRepeatable(expression) || expression.contains(Subquery.class::isInstance);
  }

  Filters filters() {
    return filters;
  }

  void define(int slot, Kernel kernel) {
    computed.put(slot, kernel);
  }

  /** Declares that a computed slot is from now on read from a {@link Table}. */
  void forget(int slot) {
    computed.remove(slot);
  }

  Kernel slot(int index) {
    Kernel kernel = computed.get(index);
    return kernel != null ? kernel : batch -> batch.slot(index);
  }

  List<Kernel> slots(BitSet indexes) {
    return indexes.stream().mapToObj(this::slot).toList();
  }

  Kernel compile(Expression expression) {
    if (expression instanceof Slot slot) {
      return slot(slot.index());
    }
    if (expression.constant()) {
      return constant(expression);
    }
    Kernel general = general(expression);
    if (expression instanceof Arithmetic node && LongArithmetic.handles(node)) {
      Kernel left = compile(node.left());
      Kernel right = compile(node.right());
      return batch ->
          left.evaluate(batch) instanceof Values.Longs a
                  && right.evaluate(batch) instanceof Values.Longs b
              ? orElse(LongArithmetic.apply(node, a, b), general, batch)
              : general.evaluate(batch);
    }
    if (isRescaling(expression)) {
      Kernel operand = compile(expression.children().get(0));
      int scale = expression.type().scale();
      return batch ->
          operand.evaluate(batch) instanceof Values.Longs values
              ? orElse(LongArithmetic.rescale(values, scale), general, batch)
              : general.evaluate(batch);
    }
    return expression instanceof Case choice ? new Branches(choice, this) : general;
  }

  private static Values orElse(@Nullable Values quick, Kernel general, Batch batch) {
    return quick != null ? quick : general.evaluate(batch);
  }

  /** Whether a node makes a DECIMAL of a fixed scale from an integer or another DECIMAL. */
  private static boolean isRescaling(Expression node) {
    if (!(node instanceof Conversion || node instanceof Rounded)
        || node.type().kind() != MySqlType.Kind.DECIMAL
        || node.type().scale() > Form.DIGITS) {
      return false;
    }
    MySqlType from = node.children().get(0).type();
    return from.kind() == MySqlType.Kind.DECIMAL
        || (from.isInteger() && LongArithmetic.fitsSigned(from));
  }

  private Kernel constant(Expression expression) {
    // Evaluated only for a row that reaches it, since it may fail.
    return batch -> {
      Values one = Values.of(new Object[] {expression.evaluate(host.execution())});
      if (one instanceof Values.Longs value && value.nulls() == null) {
        long[] longs = new long[batch.size()];
        Arrays.fill(longs, value.longs()[0]);
        return new Values.Longs(value.form(), longs, null, longs.length);
      }
      return one.select(new int[batch.size()]);
    };
  }

  /** Serves any expression. */
  Kernel general(Expression expression) {
    Slot column = StoredStrings.columnOf(expression);
    return column == null || computed.containsKey(column.index())
        ? byRow(expression)
        : StoredStrings.kernel(expression, column, host.execution(), byRow(expression));
  }

  /** Calls the expression itself, row by row. */
  private Kernel byRow(Expression expression) {
    BitSet read = Slots.read(expression);
    int[] slots = read.stream().toArray();
    List<Kernel> inputs = slots(read);
    Function<@Nullable Object[], @Nullable Object> function =
        isSerial(expression)
            ? values -> host.evaluate(expression, slots, values)
            : values -> expression.evaluate(new RowFrame(slots, values, host.execution()));
    if (slots.length == 1 && Slots.isRepeatable(expression)) {
      Memo memo = new Memo(value -> function.apply(new Object[] {value}));
      return batch -> memo.apply(inputs.get(0).evaluate(batch));
    }
    return batch -> {
      List<Values> columns = Kernel.evaluateAll(inputs, batch);
      @Nullable Object[] values = new Object[slots.length];
      @Nullable Object[] results = new Object[batch.size()];
      for (int row = 0; row < results.length; row++) {
        for (int i = 0; i < values.length; i++) {
          values[i] = columns.get(i).get(row);
        }
        results[row] = function.apply(values);
      }
      return Values.of(results);
    };
  }

  private record RowFrame(int[] slots, @Nullable Object[] values, Execution execution)
      implements Frame {
    @Override
    public @Nullable Object slot(int index) {
      return values[Arrays.binarySearch(slots, index)];
    }
  }
}
