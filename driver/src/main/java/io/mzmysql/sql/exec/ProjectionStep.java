package io.mzmysql.sql.exec;

import io.mzmysql.sql.tree.Definition;
import java.util.List;

/** Sets more slots for each row. */
final class ProjectionStep extends Step {
  private final Step input;
  private final List<Definition> values;

  ProjectionStep(Step input, List<Definition> values) {
    super(input.run, input.estimate, List.of(input));
    this.input = input;
    this.values = values;
  }

  @Override
  public void open() {
    input.open();
  }

  @Override
  public boolean next() {
    if (!input.next()) {
      return false;
    }
    run.assign(values);
    return true;
  }

  @Override
  String describe() {
    return "Compute";
  }
}
