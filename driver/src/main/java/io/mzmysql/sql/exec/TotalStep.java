package io.mzmysql.sql.exec;

import java.util.List;

/** Aggregates with no GROUP BY: always one row. */
final class TotalStep extends Step {
  private final Step input;
  private final Folding folding;
  private boolean done;

  TotalStep(Step input, Folding folding) {
    super(input.run, input.estimate.plusPerRow(1).withRows(1), List.of(input));
    this.input = input;
    this.folding = folding;
  }

  @Override
  public void open() {
    done = false;
  }

  @Override
  public boolean next() {
    if (done) {
      return false;
    }
    done = true;
    input.open();
    boolean more = input.next();
    Folding.Group all = more ? folding.start() : folding.empty();
    for (; more; more = input.next()) {
      all.add();
    }
    all.show();
    return true;
  }

  @Override
  String describe() {
    return "Aggregate";
  }
}
