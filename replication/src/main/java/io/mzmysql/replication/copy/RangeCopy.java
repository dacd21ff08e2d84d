package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.CopyProgress;
import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.store.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Copies a table span by span, each at its own moment, and leaves the rest to its corrector. */
final class RangeCopy extends CopyJob {
  private static final long SPAN_BYTES = 32L << 20;
  private static final long MAX_SPAN_ROWS = 250_000;

  private final MirroredTable table;
  private final TableQueries queries;
  private final long spanRows;
  private volatile boolean visible;

  /** Guarded by the writer, as is the catalog's copy of it. */
  private final List<KeySpan> remaining;

  RangeCopy(
      CopyContext context,
      MirroredTable table,
      long averageRowLength,
      BiConsumer<CopyJob, Exception> onFailure) {
    super(context, List.of(table), onFailure);
    this.table = table;
    queries = new TableQueries(table.knownLayout());
    remaining = new ArrayList<>(requireNonNull(table.copy()).remaining());
    long bySize = Math.max(1, SPAN_BYTES / Math.max(1, averageRowLength));
    spanRows = Math.min(Math.min(MAX_SPAN_ROWS, bySize), context.rate().step());
  }

  @Override
  void start() {
    if (remaining.isEmpty()) {
      submit(this::finishAtUpperMark);
    }
    remaining.forEach(this::schedule);
  }

  private void schedule(KeySpan span) {
    submit(
        connection -> {
          if (!visible) {
            context.corrector().awaitVisible(connection);
            visible = true;
          }
          if (!(isWorthSplitting(span) && split(connection, span))) {
            copy(connection, span);
          }
        });
  }

  /**
   * Finding a bound costs MySQL a walk over the rows, so it is done only to feed an idle thread
   * that the rate limit would let work.
   */
  private boolean isWorthSplitting(KeySpan span) {
    boolean large = !span.after().isEmpty() || table.history().rowsEstimated() > spanRows;
    return queries.hasSpans()
        && span.upTo().isEmpty()
        && large
        && context.workers().hasIdleReader()
        && !context.rate().isHoldingBack();
  }

  private boolean split(Connection connection, KeySpan span)
      throws SQLException, InterruptedException {
    TextRows rows = new TextRows(connection, queries.keyAfter(span, spanRows));
    List<String> bound = List.of();
    while (rows.next()) {
      Row key = table.knownLayout().newRow();
      queries
          .keyColumns()
          .forEach(column -> rows.readValue(column.upstream(), key, column.position()));
      bound = queries.bound(key);
    }
    List<KeySpan> halves =
        List.of(new KeySpan(span.after(), bound), new KeySpan(bound, span.upTo()));
    if (!bound.isEmpty()) {
      context.rate().pay(spanRows);
      context.writer().submit(() -> replace(span, halves, 0));
    }
    return !bound.isEmpty();
  }

  private void copy(Connection connection, KeySpan span) throws SQLException, InterruptedException {
    if (context.excludesColumns()) {
      Queries.execute(connection, "START TRANSACTION READ ONLY");
      holdDefinition(table, connection);
    }
    Tally tally = context.corrector().tally(table);
    TableQueries reads = tally == null ? queries : queries.with(tally.expression());
    try (RowLoad load = new RowLoad(this, table, tally)) {
      List<KeySpan> rest = List.of();
      if (queries.hasSpans()) {
        rest = readFirstRows(connection, reads, span, load);
      } else {
        load.readAll(new TextRows(connection, reads.all()));
      }
      if (context.excludesColumns()) {
        Queries.execute(connection, "ROLLBACK");
      }
      load.seal();
      List<KeySpan> unread = rest;
      context
          .writer()
          .run(
              () -> {
                replace(span, unread, load.count());
                load.install();
              });
    }
  }

  /** Returns what is left of the span. */
  private List<KeySpan> readFirstRows(
      Connection connection, TableQueries reads, KeySpan span, RowLoad load)
      throws SQLException, InterruptedException {
    // A span that was measured has room for the rows that came since.
    long limit = span.upTo().isEmpty() ? spanRows : 2 * spanRows;
    TextRows rows = new TextRows(connection, reads.firstRows(span, limit));
    List<KeySpan> rest = List.of();
    if (load.read(rows, limit)) {
      rest = List.of(new KeySpan(queries.bound(load.lastRow()), span.upTo()));
      rows.next();
    }
    context.rate().pay(load.count());
    return rest;
  }

  /** Records a step together with its rows, and schedules what follows. Runs as the writer. */
  private void replace(KeySpan done, List<KeySpan> next, long rows) {
    remaining.remove(done);
    remaining.addAll(next);
    update(
        table,
        current -> {
          CopyProgress copy = requireNonNull(current.copy());
          long before = queries.hasSpans() ? current.history().rowsCopied() : 0;
          return withRowsCopied(current, before + rows)
              .copying(current.storeId(), copy.inRanges(copy.version(), remaining));
        });
    next.forEach(this::schedule);
    if (remaining.isEmpty()) {
      submit(this::finishAtUpperMark);
    }
  }

  private void finishAtUpperMark(Connection connection) throws SQLException {
    context.corrector().atUpperMark(connection, this::finish);
  }
}
