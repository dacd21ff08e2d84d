package io.mzmysql.sql.exec;

import java.util.List;

/** The rows of each input in turn. All inputs set the same slots. */
final class UnionStep extends Step {
  private int current;

  UnionStep(Run run, List<Step> inputs) {
    super(
        run,
        new Estimate(
            inputs.stream().mapToDouble(input -> input.estimate.rows()).sum(),
            inputs.stream().mapToDouble(input -> input.estimate.cost()).sum()),
        inputs);
  }

  @Override
  public void open() {
    current = 0;
    inputs.get(0).open();
  }

  @Override
  public boolean next() {
    while (!inputs.get(current).next()) {
      inputs.get(current).close();
      if (++current == inputs.size()) {
        return false;
      }
      inputs.get(current).open();
    }
    return true;
  }

  @Override
  String describe() {
    return "Append";
  }
}
