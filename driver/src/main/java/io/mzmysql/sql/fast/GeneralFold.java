package io.mzmysql.sql.fast;

import io.mzmysql.sql.function.aggregate.Accumulator;
import io.mzmysql.sql.function.aggregate.Aggregate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any aggregate, through its own accumulators. */
final class GeneralFold implements Fold {
  private static final int ACCUMULATOR_BYTES = 80;

  private final Aggregate aggregate;
  private final List<Kernel> arguments;
  private final Allowance allowance;
  private final List<Accumulator> accumulators = new ArrayList<>();

  /** 1 for MAX and -1 for MIN over signed longs, whose rows can be sifted unboxed; else 0. */
  private final int direction;

  private long[] bests = {};
  private @Nullable Form[] bestForms = {};

  GeneralFold(Aggregate aggregate, List<Kernel> arguments, Allowance allowance) {
    this.aggregate = aggregate;
    this.arguments = arguments;
    this.allowance = allowance;
    int sign = aggregate.name().equals("MAX") ? 1 : aggregate.name().equals("MIN") ? -1 : 0;
    direction =
        sign != 0 && LongArithmetic.fitsSigned(aggregate.children().get(0).type()) ? sign : 0;
  }

  @Override
  public Input prepare(Batch batch) {
    List<Values> values = Kernel.evaluateAll(arguments, batch);
    return (groups, groupCount) -> {
      grow(groupCount);
      if (direction != 0 && values.get(0) instanceof Values.Longs longs) {
        addRecords(longs, groups);
        return;
      }
      for (int row = 0; row < groups.length; row++) {
        add(values, row, groups[row]);
      }
    };
  }

  /** Passes on only the values that beat their group's best so far. */
  private void addRecords(Values.Longs values, int[] groups) {
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      long value = values.longs()[row];
      if (!values.isNull(row)
          && (!values.form().equals(bestForms[group])
              || direction * Long.compare(value, bests[group]) > 0)) {
        bests[group] = value;
        bestForms[group] = values.form();
        add(List.of(values), row, group);
      }
    }
  }

  private void add(List<Values> values, int row, int group) {
    @Nullable Object[] boxed = new Object[values.size()];
    for (int i = 0; i < boxed.length; i++) {
      boxed[i] = values.get(i).get(row);
    }
    Accumulator accumulator = accumulators.get(group);
    long before = accumulator.heldBytes();
    accumulator.add(boxed);
    if (accumulator.heldBytes() > before) {
      allowance.take(accumulator.heldBytes() - before);
    }
  }

  private void grow(int groupCount) {
    allowance.take((long) ACCUMULATOR_BYTES * (groupCount - accumulators.size()));
    while (accumulators.size() < groupCount) {
      accumulators.add(aggregate.newAccumulator());
    }
    bests = Fold.grown(bests, groupCount);
    bestForms =
        bestForms.length == bests.length ? bestForms : Arrays.copyOf(bestForms, bests.length);
  }

  @Override
  public Values results(int groupCount) {
    grow(groupCount);
    return Values.of(accumulators.stream().map(Accumulator::result).toArray());
  }
}
