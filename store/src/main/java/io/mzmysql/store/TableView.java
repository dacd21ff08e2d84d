package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A table as one view or transaction sees it. It can be read while that is open. */
public final class TableView {
  private final TableState table;
  private final int logged;
  private final boolean committed;
  private final long horizon;

  /** For each tree, once read: its stored parts and the log's. */
  private final AtomicReferenceArray<List<Part>> parts;

  TableView(TableState table, int logged, boolean committed, long horizon) {
    this.table = table;
    this.logged = logged;
    this.committed = committed;
    this.horizon = horizon;
    parts = new AtomicReferenceArray<>(table.trees().size());
  }

  public TableSchema schema() {
    return table.schema();
  }

  /** Reads the live rows of a key range, in key order. */
  public RowCursor rows(KeyRange range) {
    return rows(range, false, Visibility.LIVE);
  }

  public RowCursor rows(KeyRange range, boolean reverse, Visibility visibility) {
    return new RowCursor(this, scan(range, reverse, visibility), table.shape());
  }

  /** Reads the live rows of an index range, in the index's order. */
  public RowCursor rowsByIndex(int index, KeyRange range, boolean reverse) {
    int tree = table.indexTrees()[index];
    return new RowCursor(this, scan(tree, range, reverse, Visibility.LIVE), shape(tree));
  }

  /** Reads a key range as slices of blocks. */
  public Scan scan(KeyRange range, boolean reverse, Visibility visibility) {
    return scan(TableState.ROWS, range, reverse, visibility);
  }

  /**
   * At least as many as the rows in a key range: superseded entries count until they are merged.
   */
  public long estimateRows(KeyRange range) {
    return estimate(TableState.ROWS, range);
  }

  public long estimateRowsByIndex(int index, KeyRange range) {
    return estimate(table.indexTrees()[index], range);
  }

  /** How many stored parts hold the rows. */
  public int partCount() {
    return table.rows().parts().size();
  }

  /** The size of the rows, the indexes and the history. */
  public long bytesOnDisk() {
    return table.parts().stream().mapToLong(Part::bytes).sum();
  }

  Shape shape(int tree) {
    return table.trees().get(tree).shape();
  }

  private Scan scan(int tree, KeyRange range, boolean reverse, Visibility visibility) {
    List<Part> sources = visibility == Visibility.HISTORY ? partsWithHistory() : parts(tree);
    return new Scan(new Merge(shape(tree), sources, range, reverse), visibility, horizon);
  }

  private long estimate(int tree, KeyRange range) {
    long rows = 0;
    for (Part part : parts(tree)) {
      PartCursor cursor = PartCursor.open(shape(tree), part, range, false, true);
      rows += cursor == null ? 0 : cursor.remaining();
    }
    return rows;
  }

  private List<Part> parts(int position) {
    Tree tree = table.trees().get(position);
    if (logged == 0) {
      return tree.parts();
    }
    List<Part> all = parts.get(position);
    if (all == null) {
      all = table.log().sorted(tree, logged, committed);
      all.addAll(tree.parts());
      parts.set(position, all);
    }
    return all;
  }

  private List<Part> partsWithHistory() {
    PartWriter superseded = new PartWriter(table.shape(), null, Long.MAX_VALUE);
    List<Part> all =
        new ArrayList<>(table.log().first(logged).latest(table.rows(), null, superseded::append));
    all.addAll(superseded.finish());
    all.addAll(table.rows().parts());
    all.addAll(table.history().parts());
    return all;
  }
}
