package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Truth;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a subquery, and its results so far in this statement for each set of outer values.
 */
final class SubqueryRun {
  private static final int MOST_REMEMBERED = 2000;

  private final Run run;
  private final Subquery subquery;
  private final Step rows;
  private final SlotSet outer;
  private final boolean repeatable;
  private final Map<List<@Nullable Object>, Optional<Object>> results = new HashMap<>();

  SubqueryRun(Run run, Subquery subquery) {
    this.run = run;
    this.subquery = subquery;
    long wanted = subquery.exists() ? 1 : 2;
    rows = new Planner(run).plan(subquery.relation(), Slots.read(subquery.value()), () -> wanted);
    outer = new SlotSet(run, subquery.free());
    repeatable = Slots.isRepeatable(subquery.relation(), List.of(subquery.value()));
  }

  @Nullable Object evaluate() {
    run.assign(subquery.imports());
    if (!repeatable) {
      return compute();
    }
    @Nullable Object[] values = outer.save();
    List<@Nullable Object> key = Arrays.asList(values);
    Optional<Object> result = results.get(key);
    if (result == null) {
      result = Optional.ofNullable(compute());
      if (values.length == 0
          || (results.size() < MOST_REMEMBERED
              && isPlain(result.orElse(null))
              && key.stream().allMatch(SubqueryRun::isPlain))) {
        if (results.isEmpty()) {
          run.atEnd(results::clear);
        }
        results.put(key, result);
      }
    }
    return result.orElse(null);
  }

  /** Whether a value is small, and equal only to an identical one. */
  private static boolean isPlain(@Nullable Object value) {
    return value == null
        || value instanceof Number
        || (value instanceof String text && text.length() < 256);
  }

  private @Nullable Object compute() {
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
