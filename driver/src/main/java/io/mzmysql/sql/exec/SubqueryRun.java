package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Truth;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan of a subquery. One that depends on no outer row is run once in a statement. */
final class SubqueryRun {
  private final Run run;
  private final Subquery subquery;
  private final Step rows;
  private final boolean constant;
  private boolean known;
  private @Nullable Object result;

  SubqueryRun(Run run, Subquery subquery) {
    this.run = run;
    this.subquery = subquery;
    long wanted = subquery.exists() ? 1 : 2;
    rows = new Planner(run).plan(subquery.relation(), Slots.read(subquery.value()), () -> wanted);
    constant =
        subquery.free().isEmpty()
            && Slots.isRepeatable(subquery.relation(), List.of(subquery.value()));
  }

  @Nullable Object evaluate() {
    if (!constant) {
      return compute();
    }
    if (!known) {
      result = compute();
      known = true;
      run.atEnd(
          () -> {
            known = false;
            result = null;
          });
    }
    return result;
  }

  private @Nullable Object compute() {
    run.assign(subquery.imports());
    try {
      rows.open();
      boolean found = rows.next();
      if (subquery.exists()) {
        return Truth.of(found);
      }
      Object value = found ? subquery.value().evaluate(run) : null;
      if (found && rows.next()) {
        throw new SqlError(1242, "21000", "Subquery returns more than 1 row");
      }
      return value;
    } finally {
      rows.close();
    }
  }
}
