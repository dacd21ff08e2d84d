package io.mzmysql.sql.exec;

import io.mzmysql.sql.h2.RowSource;
import java.util.List;

/** One operator of a plan, with the planner's estimate for one pass over it. */
abstract class Step implements RowSource {
  /**
   * An estimate.
   *
   * @param cost in the time that it takes to scan a row
   */
  record Estimate(double rows, double cost) {
    Estimate withRows(double newRows) {
      return new Estimate(newRows, cost);
    }

    /** For only the first so many rows of a step that streams. */
    Estimate first(long count) {
      return count >= rows ? this : new Estimate((double) count, cost * count / rows);
    }

    Estimate plusPerRow(double extra) {
      return new Estimate(rows, cost + rows * extra);
    }
  }

  final Run run;
  final Estimate estimate;
  final List<Step> inputs;

  Step(Run run, Estimate estimate, List<Step> inputs) {
    this.run = run;
    this.estimate = estimate;
    this.inputs = inputs;
  }

  /** What it does, for EXPLAIN. */
  abstract String describe();

  @Override
  public void close() {
    for (int i = 0; i < inputs.size(); i++) {
      inputs.get(i).close();
    }
  }

  final void explain(StringBuilder text, int depth) {
    text.append("    ".repeat(depth)).append("-> ").append(describe());
    text.append("  (rows=").append(Math.round(estimate.rows())).append(")\n");
    inputs.forEach(input -> input.explain(text, depth + 1));
  }
}
