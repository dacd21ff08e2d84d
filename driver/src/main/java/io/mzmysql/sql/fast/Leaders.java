package io.mzmysql.sql.fast;

import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * For ORDER BY with a small LIMIT: drops the rows whose first sort key is worse than that of enough
 * rows already seen. The sort above gets a few rows too many, never too few.
 */
final class Leaders implements Filter {
  private final Kernel key;
  private final Form form;
  private final boolean descending;
  private final int count;

  /** The ranks of the best rows so far, the worst on top. Guarded by this. */
  private final PriorityQueue<Long> best = new PriorityQueue<>(Comparator.reverseOrder());

  private volatile long worstRank = Long.MAX_VALUE;

  Leaders(ColumnarRows.Top top, Kernels kernels) {
    key = kernels.compile(top.key().value());
    form = Form.stored(top.key().value().type());
    descending = top.key().descending();
    count = top.count();
  }

  @Override
  public int[] select(Batch batch) {
    if (!(key.evaluate(batch) instanceof Values.Longs values) || !values.form().equals(form)) {
      return Rows.all(batch.size());
    }
    for (int row = 0; row < values.size(); row++) {
      if (rank(values, row) < worstRank) {
        admit(rank(values, row));
      }
    }
    long limit = worstRank;
    int[] rows = new int[values.size()];
    int kept = 0;
    for (int row = 0; row < rows.length; row++) {
      if (rank(values, row) <= limit) {
        rows[kept++] = row;
      }
    }
    return Rows.first(rows, kept);
  }

  /** Lower is better. Equal keys have equal ranks: NULL is the least value, and -0 is 0. */
  private long rank(Values.Longs values, int row) {
    long value = values.isNull(row) ? Long.MIN_VALUE : values.longs()[row];
    long ascending = value == -1 && form.kind() == Form.Kind.DOUBLE ? 0 : value;
    return descending ? ~ascending : ascending;
  }

  private synchronized void admit(long rank) {
    best.add(rank);
    if (best.size() > count) {
      best.remove();
    }
    if (best.size() == count) {
      worstRank = best.element();
    }
  }
}
