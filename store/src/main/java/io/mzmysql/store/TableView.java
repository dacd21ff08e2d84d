package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;

/** A table as one view or transaction sees it. It can be read while that is open. */
public final class TableView {
  private final TableState table;
  private final int logged;
  private final boolean committed;
  private final long horizon;
  private final TableSchema schema;
  private final long upTo;

  /** For each tree, once read: its stored parts and the log's. */
  private final AtomicReferenceArray<List<Part>> parts;

  TableView(TableState table, int logged, boolean committed, long horizon) {
    this(table, logged, committed, horizon, table.schema(), Scan.PRESENT);
  }

  private TableView(
      TableState table,
      int logged,
      boolean committed,
      long horizon,
      TableSchema schema,
      long upTo) {
    this.schema = schema;
    this.upTo = upTo;
    this.table = table;
    this.logged = logged;
    this.committed = committed;
    this.horizon = horizon;
    parts = new AtomicReferenceArray<>(table.trees().size());
  }

  public TableSchema schema() {
    return schema;
  }

  /**
   * The table as it was at a version, which must not lie below the view's horizon.
   *
   * @param then its schema at that version; the table must still have those columns
   */
  public TableView asOf(long version, TableSchema then) {
    int count = Math.min(logged, table.log().countBelow(version + 1, 0));
    return new TableView(table, count, committed, horizon, then, version);
  }

  /** Indexes keep no history, so an earlier state has none. */
  public boolean hasIndexes() {
    return upTo == Scan.PRESENT;
  }

  /** Reads the entries after one whole key and up to another; a row of no columns is no limit. */
  public RowCursor rowsBetween(Row after, Row last, Visibility visibility) {
    return rows(
        new KeyRange(after, after.width() == 0, last, true).in(table.shape().order()),
        false,
        visibility);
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

  public KeySet newKeySet() {
    return new KeySet(schema, table.shape());
  }

  /** Reads all live rows, but may leave out those in blocks that are not wanted. */
  public Stretches stretches(Predicate<Block> wanted) {
    return upTo == Scan.PRESENT
        ? new PresentStretches(table.shape(), parts(TableState.ROWS), wanted)
        : new PastStretches(scan(KeyRange.ALL, false, Visibility.LIVE), wanted);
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

  /** How many times as many blocks the stored rows fill as short rows would; at least 1. */
  public double bulk() {
    long filled = 0;
    long rows = 1;
    for (Part part : table.rows().parts()) {
      filled += part.blocks().length - 1;
      rows += part.rowsBefore(part.blocks().length - 1);
    }
    return Math.max(1, (double) filled * Block.MAX_ROWS / rows);
  }

  /** The size of the rows, the indexes and the history. */
  public long bytesOnDisk() {
    return table.parts().stream().mapToLong(Part::bytes).sum();
  }

  Shape shape(int tree) {
    return table.trees().get(tree).shape();
  }

  private Scan scan(int tree, KeyRange range, boolean reverse, Visibility visibility) {
    List<Part> sources = visibility == Visibility.HISTORY ? partsWithHistory() : parts(tree, range);
    return new Scan(new Merge(shape(tree), sources, range, reverse), visibility, horizon, upTo);
  }

  private long estimate(int tree, KeyRange range) {
    long rows = 0;
    for (Part part : parts(tree)) {
      PartCursor cursor = PartCursor.open(shape(tree), part, range, false, true);
      rows += cursor == null ? 0 : cursor.remaining();
    }
    return rows;
  }

  /**
   * The parts that a range needs. A writer reads once between writes, so sorting them seldom pays.
   */
  private List<Part> parts(int position, KeyRange range) {
    if (committed || logged == 0) {
      return parts(position);
    }
    Tree tree = table.trees().get(position);
    List<Part> all = table.log().sorted(tree, table.log().enoughFor(tree, logged, range), false);
    all.addAll(tree.parts());
    return all;
  }

  private List<Part> parts(int position) {
    Tree tree = table.trees().get(position);
    if (logged == 0 && upTo == Scan.PRESENT) {
      return tree.parts();
    }
    List<Part> all = parts.get(position);
    if (all == null) {
      all = table.log().sorted(tree, logged, committed);
      all.addAll(tree.parts());
      if (upTo != Scan.PRESENT) {
        table.history().parts().stream()
            .filter(part -> part.supersededBy() > upTo)
            .forEach(all::add);
      }
      parts.set(position, all);
    }
    return all;
  }

  private List<Part> partsWithHistory() {
    List<Part> all = parts.get(TableState.HISTORY);
    if (all == null) {
      all = partsSince(0);
      parts.set(TableState.HISTORY, all);
    }
    return all;
  }

  /** Parts that hold every retained entry from a version on, and perhaps older ones. */
  List<Part> partsSince(long version) {
    PartWriter superseded = new PartWriter(table.shape(), null, Long.MAX_VALUE);
    int first = Math.min(logged, table.log().countBelow(version, 0));
    Entries entries = new Entries(table.log().first(logged).vectors(), first, logged);
    List<Part> all = new ArrayList<>(entries.latest(table.rows(), null, superseded::append));
    all.addAll(superseded.finish());
    all.addAll(table.rows().parts());
    all.addAll(table.history().parts());
    all.removeIf(part -> part.newestVersion() < version);
    return all;
  }
}
