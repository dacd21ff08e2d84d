package io.mzmysql.replication.poll;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.copy.Tally;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.Loader;
import io.mzmysql.store.Row;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Fills a table's ledger with the hashes of the rows that one statement of its copy reads. */
final class CopiedHashes implements Tally {

  private final Meter meter;
  private final TableLayout layout;
  private final long version;
  private final Ledger ledger;
  private final Loader<MirrorState> notes;
  private final Digest digest;

  /** Null for a table that is tracked by buckets. */
  private final @Nullable Cutter cutter;

  private @Nullable Row lastKey;

  CopiedHashes(Writer writer, MirroredTable table, Meter meter) {

    this.meter = meter;
    layout = table.knownLayout();
    version = requireNonNull(table.copy()).version();
    ledger = new Ledger(writer, table);
    notes = ledger.load(version);
    digest = new Digest(layout);
    cutter =
        Slice.canCut(layout)
            ? new Cutter(layout.schema().key(), Slice.OPEN, table.history().rowsEstimated())
            : null;
  }

  @Override
  public String expression() {
    return Hashes.ofRow(layout);
  }

  @Override
  public void add(Row row, TextRows result) throws SQLException {
    digest.read(row, result);
    meter.count(digest);
    Row key = Slice.keyOf(row, layout.schema().key());
    if (cutter == null) {
      notes.add(HashBuckets.entry(ledger, digest.hash(), key));
    } else {
      cutter.add(row, digest);
      lastKey = key.copy();
    }
  }

  @Override
  public void finish() {
    if (cutter != null && lastKey != null) {
      cutter.finish(lastKey).forEach(range -> notes.add(RangeList.entry(ledger, range, version)));
    }
  }

  @Override
  public Loader<MirrorState> notes() {
    return notes;
  }
}
