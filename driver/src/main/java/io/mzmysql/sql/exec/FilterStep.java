package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import java.util.List;

/** Keeps the rows for which some conditions hold. */
final class FilterStep extends Step {
  private final Step input;
  private final Expression[] conditions;
  private final boolean once;
  private boolean passes;

  private FilterStep(Step input, List<Expression> conditions, Estimate estimate, boolean once) {
    super(input.run, estimate, List.of(input));
    this.input = input;
    this.conditions = conditions.toArray(Expression[]::new);
    this.once = once;
  }

  static Step of(Step input, List<Expression> conditions, Estimate estimate) {
    return conditions.isEmpty() ? input : new FilterStep(input, conditions, estimate, false);
  }

  /** For conditions that are the same for all rows, so that none is read if they fail. */
  static Step gate(Step input, List<Expression> conditions) {
    return conditions.isEmpty() ? input : new FilterStep(input, conditions, input.estimate, true);
  }

  @Override
  public void open() {
    passes = !once || run.holds(conditions);
    if (passes) {
      input.open();
    }
  }

  @Override
  public boolean next() {
    while (passes && input.next()) {
      if (once || run.holds(conditions)) {
        return true;
      }
    }
    return false;
  }

  @Override
  String describe() {
    return once ? "Check once" : "Filter";
  }
}
