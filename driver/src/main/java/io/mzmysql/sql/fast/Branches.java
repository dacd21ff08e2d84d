package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Case;
import java.util.ArrayList;
import java.util.List;

/** CASE: each branch is evaluated for the rows that take it. */
final class Branches implements Kernel {
  /** The values of the rows that took one branch. */
  record Taken(int[] rows, Values values) {}

  private final List<Filter> conditions;
  private final List<Kernel> results;

  Branches(Case choice, Kernels kernels) {
    conditions = choice.conditions().stream().map(kernels.filters()::compile).toList();
    results = choice.results().stream().map(kernels::compile).toList();
  }

  List<Taken> split(Batch batch) {
    List<Taken> taken = new ArrayList<>();
    int[] open = Rows.all(batch.size());
    for (int branch = 0; open.length > 0; branch++) {
      int[] hits =
          branch < conditions.size()
              ? conditions.get(branch).select(batch.keep(open))
              : Rows.all(open.length);
      if (hits.length > 0) {
        int[] rows = Rows.compose(open, hits);
        taken.add(new Taken(rows, results.get(branch).evaluate(batch.keep(rows))));
        open = Rows.compose(open, Rows.except(open.length, hits));
      }
    }
    return taken;
  }

  @Override
  public Values evaluate(Batch batch) {
    List<Taken> taken = split(batch);
    int[] places = new int[batch.size()];
    int place = 0;
    for (Taken branch : taken) {
      for (int row : branch.rows()) {
        places[row] = place++;
      }
    }
    return Values.concat(taken.stream().map(Taken::values).toList()).select(places);
  }
}
