package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.RowHash;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.store.Loader;
import io.mzmysql.store.Row;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows on their way from one result into the store. */
final class RowLoad implements AutoCloseable {
  private static final long ROWS_PER_REPORT = 50_000;

  private final CopyJob job;
  private final MirroredTable table;
  private final TableLayout layout;
  private final Loader<MirrorState> loader;
  private final @Nullable Tally tally;

  /** That of the rows, and that of the tally. */
  private final List<Loader<MirrorState>> loaders;

  private final Row row;
  private long count;

  RowLoad(CopyJob job, MirroredTable table, @Nullable Tally tally) {
    this.tally = tally;
    this.job = job;
    this.table = table;
    layout = table.knownLayout();
    row = layout.newRow();
    loader =
        job.context.writer().store().load(table.storeId(), requireNonNull(table.copy()).version());
    loaders = tally == null ? List.of(loader) : List.of(loader, tally.notes());
  }

  /**
   * Reads a whole table, and shows its progress in the catalog.
   *
   * @throws Cancelled if the job is cancelled on the way
   */
  void readAll(TextRows rows) throws SQLException, InterruptedException {
    long step = Math.min(ROWS_PER_REPORT, job.context.rate().step());
    while (read(rows, step)) {
      job.context.rate().pay(step);
      long copied = count;
      job.context
          .writer()
          .submit(() -> job.update(table, each -> CopyJob.withRowsCopied(each, copied)));
    }
    job.context.rate().pay(count % step);
  }

  /** Reads up to so many rows, and says whether there were that many. */
  boolean read(TextRows rows, long limit) throws SQLException {
    MirroredColumn[] columns = layout.columns().toArray(MirroredColumn[]::new);
    RowHash hash = layout.isMultiset() ? new RowHash(layout) : null;
    for (long end = count + limit; count < end; count++) {
      if (job.isCancelled()) {
        throw new Cancelled();
      }
      if (!rows.next()) {
        return false;
      }
      rows.readRow(columns, row);
      if (hash != null) {
        row.setLong(layout.rowNumberPosition(), count);
        hash.stamp(row);
      }
      loader.add(row);
      if (tally != null) {
        tally.add(row, rows);
      }
    }
    return true;
  }

  /** Good until the result is read further. */
  Row lastRow() {
    return row;
  }

  long count() {
    return count;
  }

  /** Does the work of sorting and writing, so that the writer need not. */
  void seal() {
    if (tally != null) {
      tally.finish();
    }
    loaders.forEach(Loader::writeChunk);
  }

  /** Publishes the rows with the catalog, which must already count them. Runs as the writer. */
  void install() {
    if (!job.isCancelled()) {
      job.context.writer().install(loaders);
    }
  }

  @Override
  public void close() {
    loaders.forEach(Loader::close);
  }

  /** Leaves a result unread, and so costs the connection. */
  static final class Cancelled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
