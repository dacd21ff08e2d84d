package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.function.aggregate.Accumulator;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept for each group: some slots of its first row, and the state of its aggregates. */
final class Folding {
  /** One group. */
  final class Group {
    private final @Nullable Object[] firstRow;
    private final Accumulator[] accumulators = new Accumulator[aggregates.length];

    private Group() {
      firstRow = carried.save();
      for (int i = 0; i < aggregates.length; i++) {
        accumulators[i] = aggregates[i].newAccumulator();
      }
    }

    /** Adds the frame's row. */
    void add() {
      for (int i = 0; i < aggregates.length; i++) {
        accumulators[i].add(run.evaluate(aggregates[i].children()));
      }
    }

    /** Makes this group the frame's row. */
    void show() {
      carried.restore(firstRow);
      for (int i = 0; i < aggregates.length; i++) {
        run.set(results[i], accumulators[i].result());
      }
    }

    /** What its aggregates have kept of its rows. */
    long heldBytes() {
      long held = 0;
      for (Accumulator accumulator : accumulators) {
        held += accumulator.heldBytes();
      }
      return held;
    }

    long size() {
      return 400 + SlotSet.size(firstRow) + 100L * accumulators.length;
    }
  }

  private final Run run;
  private final SlotSet carried;
  private final Aggregate[] aggregates;
  private final int[] results;

  Folding(Run run, BitSet carried, List<Definition> aggregates) {
    this.run = run;
    this.carried = new SlotSet(run, carried);
    List<Expression> calls = Definition.values(aggregates);
    this.aggregates = calls.stream().map(Aggregate.class::cast).toArray(Aggregate[]::new);
    results = aggregates.stream().mapToInt(each -> each.slot().index()).toArray();
  }

  /** Starts a group at the frame's row, without adding that. */
  Group start() {
    return new Group();
  }

  Group empty() {
    carried.setNull();
    return new Group();
  }
}
