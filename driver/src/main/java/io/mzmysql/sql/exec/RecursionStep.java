package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Ordering.BytesKey;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recursive table, breadth first: the step is run for each row in the order of their making. */
final class RecursionStep extends Step {
  private static final String DEPTH_VARIABLE = "cte_max_recursion_depth";
  private static final String PURPOSE = "a recursive table";

  /** A row that the step has yet to see, and the pass in which it will. */
  private static final class Pending {
    final @Nullable Object[] row;
    final long pass;

    Pending(@Nullable Object[] row, long pass) {
      this.row = row;
      this.pass = pass;
    }
  }

  private final SlotSet columns;
  private final SlotSet previous;
  private final SlotSet anchorColumns;
  private final SlotSet stepColumns;
  private final @Nullable KeyWriter distinctKeys;
  private final Queue<Pending> pending = new ArrayDeque<>();
  private Set<BytesKey> seen = new HashSet<>();
  private long pass;
  private long maxDepth;
  private long held;

  RecursionStep(Relation.Recursion recursion, Step anchor, Step step) {
    super(
        anchor.run,
        new Estimate(
            anchor.estimate.rows() * 100, anchor.estimate.cost() + step.estimate.cost() * 100),
        List.of(anchor, step));
    columns = new SlotSet(run, recursion.columns());
    previous = new SlotSet(run, recursion.previous());
    anchorColumns = new SlotSet(run, recursion.anchor().columns());
    stepColumns = new SlotSet(run, recursion.step().columns());
    distinctKeys =
        recursion.distinct() ? new KeyWriter(OrderKey.ascending(recursion.columns())) : null;
  }

  @Override
  public void open() {
    close();
    pass = 0;
    Object depth = run.session().systemVariable(DEPTH_VARIABLE, false).value();
    maxDepth = Long.parseLong(String.valueOf(depth));
    inputs.get(0).open();
  }

  @Override
  public boolean next() {
    while (nextCandidate()) {
      run.checkCancelled();
      @Nullable Object[] row = (pass == 0 ? anchorColumns : stepColumns).save();
      columns.restore(row);
      if (distinctKeys == null || seen.add(new BytesKey(distinctKeys.key(run)))) {
        pending.add(new Pending(row, pass + 1));
        held += SlotSet.size(row);
        run.hold(SlotSet.size(row), PURPOSE);
        return true;
      }
    }
    return false;
  }

  private boolean nextCandidate() {
    while (!inputs.get(pass == 0 ? 0 : 1).next()) {
      Pending next = pending.poll();
      if (next == null) {
        return false;
      }
      pass = next.pass;
      if (pass > maxDepth) {
        throw new SqlError(
            3636,
            "HY000",
            "Recursive query aborted after %d iterations. Try increasing @@%s to a larger value."
                .formatted(pass, DEPTH_VARIABLE));
      }
      if (distinctKeys == null) {
        held -= SlotSet.size(next.row);
        run.release(SlotSet.size(next.row));
      }
      previous.restore(next.row);
      inputs.get(1).open();
    }
    return true;
  }

  @Override
  public void close() {
    pending.clear();
    seen = new HashSet<>();
    run.release(held);
    held = 0;
    super.close();
  }

  @Override
  String describe() {
    return "Recursive table";
  }
}
