package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.Truth;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows that come sorted by their keys, with the totals of ROLLUP if it has flags for them.
 */
final class SortedGroupStep extends Step {
  /** The rows that agree on the first so many keys. */
  private record Level(int keyCount, Folding.Group group) {}

  private final Step sorted;
  private final List<Expression> keys;
  private final List<Ordering> orderings;
  private final List<Slot> rollup;
  private final Folding folding;
  private final List<Level> open = new ArrayList<>();
  private final Queue<Level> complete = new ArrayDeque<>();
  private @Nullable Object[] lastKeys = {};
  private boolean more;

  /** With ROLLUP, the keys must be slots. */
  SortedGroupStep(Step sorted, List<Expression> keys, List<Slot> rollup, Folding folding) {
    super(sorted.run, sorted.estimate.withRows(1 + sorted.estimate.rows() / 4), List.of(sorted));
    this.sorted = sorted;
    this.keys = keys;
    this.orderings = keys.stream().map(key -> Ordering.of(key.type())).toList();
    this.rollup = rollup;
    this.folding = folding;
  }

  @Override
  public void open() {
    close();
    sorted.open();
    more = true;
  }

  @Override
  public boolean next() {
    while (complete.isEmpty() && more) {
      more = sorted.next();
      if (more) {
        addRow();
      } else {
        if (open.isEmpty()
            && !rollup.isEmpty()
            && run.session().settings().dialect().hasGroupingSets()) {
          open.add(new Level(0, folding.empty()));
        }
        completeAbove(-1);
      }
    }
    Level level = complete.poll();
    if (level == null) {
      return false;
    }
    level.group.show();
    for (int i = 0; i < rollup.size(); i++) {
      run.set(rollup.get(i).index(), Truth.of(i >= level.keyCount));
      if (i >= level.keyCount) {
        run.set(((Slot) keys.get(i)).index(), null);
      }
    }
    return true;
  }

  private void addRow() {
    @Nullable Object[] values = run.evaluate(keys);
    int same = open.isEmpty() ? -1 : equalKeys(values);
    lastKeys = values;
    completeAbove(same);
    for (int count = Math.max(same + 1, keys.size() - rollup.size());
        count <= keys.size();
        count++) {
      open.add(new Level(count, folding.start()));
    }
    open.forEach(level -> level.group.add());
  }

  private int equalKeys(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      Object a = values[i];
      Object b = lastKeys[i];
      if ((a == null || b == null)
          ? (a != null || b != null)
          : orderings.get(i).compare(a, b) != 0) {
        return i;
      }
    }
    return values.length;
  }

  private void completeAbove(int keyCount) {
    while (!open.isEmpty() && open.get(open.size() - 1).keyCount > keyCount) {
      complete.add(open.remove(open.size() - 1));
    }
  }

  @Override
  public void close() {
    open.clear();
    complete.clear();
    super.close();
  }

  @Override
  String describe() {
    return rollup.isEmpty() ? "Group sorted rows" : "Group with rollup";
  }
}
