package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.Scan;
import io.mzmysql.store.Vector;
import io.mzmysql.store.Visibility;
import java.util.Arrays;

/**
 * Finds rows in a multiset whose hash has no index, and has the index built once the transaction is
 * over. A table that only grows never pays for it.
 *
 * <p>MySQL usually goes through a table in order, so that a statement takes one pass over the
 * hashes. If it does not, they are sorted in memory.
 */
final class UnindexedRows {
  private static final int PASSES_BEFORE_SORTING = 4;

  /** Beyond this, and a little for any table, a new copy is quicker. */
  private static final int MAX_PASSES = 200;

  private static final long ALWAYS_AFFORDABLE = 1 << 28;

  /** An eighth of the heap. */
  private static final long MAX_SORTED = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 64);

  private static final int NUMBER_BITS = 30;
  private static final long NUMBER_MASK = (1L << NUMBER_BITS) - 1;

  private final Writer writer;
  private final long storeId;
  private final TableLayout layout;
  private long rowCount = -1;
  private long lastRowNumber;
  private long hashesRead;

  /** Hashes above row numbers. They are only hints, since the rows go on changing. */
  private long[] sorted = {};

  UnindexedRows(Writer writer, long storeId, TableLayout layout) {
    this.writer = writer;
    this.storeId = storeId;
    this.layout = layout;
  }

  /** Reads a row that equals {@code wanted}, which has its hash. Says whether there is one. */
  boolean find(Row wanted, Row found) {
    if (rowCount < 0) {
      rowCount = writer.transaction().table(storeId).estimateRows(KeyRange.ALL);
      writer.submit(this::buildIndex);
    }
    if (hashesRead > MAX_PASSES * rowCount + ALWAYS_AFFORDABLE) {
      throw new CannotFollow("it has no key, and very many rows changed just after ALTER TABLE");
    }
    if (sorted.length == 0
        && rowCount <= MAX_SORTED
        && hashesRead > PASSES_BEFORE_SORTING * rowCount) {
      sorted = sortHashes();
    }
    Row last = Row.ofLongs(lastRowNumber);
    Row none = new Row(0);
    return findSorted(wanted, found)
        || find(wanted, found, KeyRange.of(none, last, true, null, true))
        || find(wanted, found, KeyRange.of(none, null, true, last, false));
  }

  private boolean find(Row wanted, Row found, KeyRange range) {
    long hash = wanted.getLong(layout.hashPosition());
    for (Scan scan = scan(range); scan.next(); ) {
      long[] hashes = column(scan, layout.hashPosition()).longs();
      for (int row = scan.from(), end = scan.to(); row < end; row++) {
        hashesRead++;
        if (hashes[row] == hash && layout.haveSameColumns(read(scan, row, found), wanted)) {
          lastRowNumber = found.getLong(layout.rowNumberPosition());
          return true;
        }
      }
    }
    return false;
  }

  /** Among duplicates it starts at the last row found, and so skips those just deleted. */
  private boolean findSorted(Row wanted, Row found) {
    long least = wanted.getLong(layout.hashPosition()) << NUMBER_BITS;
    int first = placeOf(least);
    int count = placeOf(least + NUMBER_MASK + 1) - first;
    int skipped = placeOf(least | (lastRowNumber & NUMBER_MASK)) - first;
    for (int i = 0; i < count; i++) {
      Row number = Row.ofLongs(sorted[first + (skipped + i) % count] & NUMBER_MASK);
      if (find(wanted, found, KeyRange.startingWith(number))) {
        return true;
      }
    }
    return false;
  }

  private int placeOf(long entry) {
    int place = Arrays.binarySearch(sorted, entry);
    return place < 0 ? -place - 1 : place;
  }

  private long[] sortHashes() {
    long[] entries = new long[(int) rowCount];
    int count = 0;
    for (Scan scan = scan(KeyRange.ALL); scan.next(); ) {
      long[] hashes = column(scan, layout.hashPosition()).longs();
      long[] numbers = column(scan, layout.rowNumberPosition()).longs();
      for (int row = scan.from(); row < scan.to() && count < entries.length; row++) {
        entries[count++] = (hashes[row] << NUMBER_BITS) | (numbers[row] & NUMBER_MASK);
      }
    }
    Arrays.fill(entries, count, entries.length, Long.MAX_VALUE);
    Arrays.sort(entries);
    return entries;
  }

  private Scan scan(KeyRange range) {
    return writer.transaction().table(storeId).scan(range, false, Visibility.LIVE);
  }

  private Vector column(Scan scan, int position) {
    return scan.block().column(layout.schema().columns().get(position));
  }

  private Row read(Scan scan, int row, Row into) {
    for (int i = 0; i < into.width(); i++) {
      into.set(i, column(scan, i), row);
    }
    return into;
  }

  private void buildIndex() {
    Draft draft = writer.draft();
    for (MirroredTable table : draft.tables(each -> each.storeId() == storeId)) {
      if (!table.knownLayout().hasHashIndex()) {
        MirroredTable indexed =
            table.withLayout(table.knownLayout().withHashIndex(), table.excluded());
        draft.put(requireNonNull(writer.alterTable(table, indexed)));
      }
    }
  }
}
