package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.Block;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.Scan;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.Visibility;
import java.util.List;

/**
 * Finds rows in a multiset whose hash has no index, and has the index built once the transaction is
 * over. A table that only grows never pays for it.
 */
final class UnindexedRows {
  /** A few seconds of searching, beyond which a copy is likely to be quicker. */
  private static final long MAX_HASHES_READ = 1L << 32;

  private static final long HASHES_PER_CHANGE = 2L * Block.MAX_ROWS;

  /** Stepping to the next slice of a block takes as long as reading so many hashes. */
  private static final int SLICE_COST = 200;

  private final Writer writer;
  private final long storeId;
  private final TableLayout layout;
  private long lastRowNumber;
  private long hashesRead;
  private long changes;
  private boolean indexRequested;

  UnindexedRows(Writer writer, long storeId, TableLayout layout) {
    this.writer = writer;
    this.storeId = storeId;
    this.layout = layout;
  }

  /** Reads a row that equals {@code wanted}, which has its hash. Says whether there is one. */
  boolean find(Row wanted, Row found) {
    if (!indexRequested) {
      indexRequested = true;
      writer.submit(this::buildIndex);
    }
    if (hashesRead > MAX_HASHES_READ + HASHES_PER_CHANGE * ++changes) {
      throw new CannotFollow("it has no key, and very many rows changed just after ALTER TABLE");
    }
    // MySQL goes through a table in order, so a statement usually takes one pass.
    Row last = Row.ofLongs(lastRowNumber);
    Row none = new Row(0);
    return find(wanted, found, KeyRange.of(none, last, true, null, true))
        || find(wanted, found, KeyRange.of(none, null, true, last, false));
  }

  private boolean find(Row wanted, Row found, KeyRange range) {
    List<StoredColumn> columns = layout.schema().columns();
    long hash = wanted.getLong(layout.hashPosition());
    for (Scan scan = writer.transaction().table(storeId).scan(range, false, Visibility.LIVE);
        scan.next(); ) {
      long[] hashes = scan.block().column(columns.get(layout.hashPosition())).longs();
      hashesRead += scan.to() - scan.from() + SLICE_COST;
      for (int row = scan.from(), end = scan.to(); row < end; row++) {
        if (hashes[row] == hash && layout.haveSameColumns(read(scan.block(), row, found), wanted)) {
          lastRowNumber = found.getLong(layout.rowNumberPosition());
          return true;
        }
      }
    }
    return false;
  }

  private Row read(Block block, int row, Row into) {
    List<StoredColumn> columns = layout.schema().columns();
    for (int i = 0; i < columns.size(); i++) {
      into.set(i, block.column(columns.get(i)), row);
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
