package io.mzmysql.sql.exec;

import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.WindowCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes window functions over rows that come sorted, one partition at a time. */
final class WindowStep extends Step {
  private final Step sorted;
  private final Relation.Window window;
  private final SlotSet carried;
  private final KeyWriter partitionKeys;
  private final KeyWriter orderKeys;
  private final List<@Nullable Object[]> results = new ArrayList<>();
  private List<SortStep.Entry> rows = List.of();
  private int current;
  private long held;

  /** The first row of the next partition, if there is one. */
  private @Nullable Object @Nullable [] ahead;

  WindowStep(Step sorted, Relation.Window window, BitSet carried) {
    super(sorted.run, sorted.estimate.plusPerRow(window.calls().size()), List.of(sorted));
    this.sorted = sorted;
    this.window = window;
    this.carried = new SlotSet(run, carried);
    partitionKeys = new KeyWriter(OrderKey.ascending(window.partition()));
    orderKeys = new KeyWriter(window.order());
  }

  @Override
  public void open() {
    close();
    sorted.open();
    ahead = sorted.next() ? carried.save() : null;
  }

  @Override
  public boolean next() {
    if (++current >= rows.size()) {
      if (ahead == null) {
        return false;
      }
      readPartition(ahead);
    }
    run.checkCancelled();
    carried.restore(rows.get(current).row);
    for (int i = 0; i < results.size(); i++) {
      run.set(window.calls().get(i).slot().index(), results.get(i)[current]);
    }
    return true;
  }

  private void readPartition(@Nullable Object[] first) {
    dropPartition();
    rows = new ArrayList<>();
    carried.restore(first);
    byte[] key = partitionKeys.key(run);
    boolean more;
    do {
      var entry = new SortStep.Entry(orderKeys.key(run), carried.save());
      long size = 64 + entry.key.length + SlotSet.size(entry.row) + 32L * window.calls().size();
      held += size;
      run.hold(size, "one partition of a window");
      rows.add(entry);
      more = sorted.next();
    } while (more && Arrays.equals(key, partitionKeys.key(run)));
    ahead = more ? carried.save() : null;
    var partition = new Partition(run, rows, carried, window.order());
    for (WindowCall call : window.calls()) {
      results.add(partition.compute(call));
    }
  }

  private void dropPartition() {
    run.release(held);
    held = 0;
    rows = List.of();
    results.clear();
    current = 0;
  }

  @Override
  public void close() {
    dropPartition();
    ahead = null;
    super.close();
  }

  @Override
  String describe() {
    return "Window";
  }
}
