package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.function.aggregate.Aggregate;
import java.util.Arrays;
import java.util.List;

/** One aggregate's state for all groups. */
interface Fold {
  /** Takes a batch's rows into their groups, of which there are {@code groupCount} so far. */
  @FunctionalInterface
  interface Input {
    void addTo(int[] groups, int groupCount);
  }

  /** Evaluates the arguments, on any thread. */
  Input prepare(Batch batch);

  Values results(int groupCount);

  static Fold of(Aggregate aggregate, Kernels kernels, Allowance allowance) {
    List<Kernel> arguments = aggregate.children().stream().map(kernels::compile).toList();
    if (aggregate.name().equals("COUNT")) {
      return aggregate.distinct()
          ? CountFold.distinct(aggregate.children(), arguments, allowance)
          : new CountFold(arguments, null);
    }
    if (aggregate.name().equals("SUM") && !aggregate.distinct()) {
      MySqlType type = aggregate.children().get(0).type();
      if (!type.isFloatingPoint() && LongArithmetic.fitsSigned(type)) {
        return new SumFold(arguments.get(0));
      }
    }
    return new GeneralFold(aggregate, arguments, allowance);
  }

  static long[] grown(long[] states, int groupCount) {
    return groupCount <= states.length
        ? states
        : Arrays.copyOf(states, Math.max(groupCount, 2 * states.length));
  }
}
