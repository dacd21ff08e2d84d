package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import io.mzmysql.replication.mirror.MirroredTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** One attempt to copy some tables. It is cancelled when the catalog gives one of them up. */
abstract sealed class CopyJob permits RangeCopy, SnapshotCopy {
  final CopyContext context;
  final List<MirroredTable> tables;
  private final BiConsumer<CopyJob, Exception> onFailure;
  private final long startedAt = System.nanoTime();
  private volatile boolean cancelled;

  /** Guarded by the writer. */
  private boolean finished;

  CopyJob(
      CopyContext context, List<MirroredTable> tables, BiConsumer<CopyJob, Exception> onFailure) {
    this.context = context;
    this.tables = List.copyOf(tables);
    this.onFailure = onFailure;
  }

  abstract void start();

  final void submit(Connections.Work work) {
    context
        .workers()
        .read(
            () -> {
              if (!cancelled) {
                context.connections().use(work);
              }
            },
            e -> onFailure.accept(this, e));
  }

  /**
   * Where columns are excluded, keeps DDL from a table until the open transaction ends. Under
   * another definition, a stored column's name might stand for an excluded one.
   */
  final void holdDefinition(MirroredTable table, Connection connection) throws SQLException {
    if (context.excludesColumns()) {
      TableQueries.lock(connection, table.name());
      if (!context.corrector().knowsDefinition(table, connection)) {
        // What MySQL itself tells a reader who may try again.
        throw new SQLException(
            "DDL has changed the table.", "HY000", MysqlErrorNumbers.ER_TABLE_DEF_CHANGED);
      }
    }
  }

  /** Whether the catalog still wants this attempt of the table. */
  final boolean isCurrent(MirroredTable table) {
    return context.draft().isSameAttempt(table);
  }

  /** Changes the catalog's entry for one of the tables. */
  final void update(MirroredTable table, UnaryOperator<MirroredTable> change) {
    if (!cancelled) {
      context.draft().put(change.apply(requireNonNull(context.draft().table(table.name()))));
    }
  }

  static MirroredTable withRowsCopied(MirroredTable table, long rows) {
    return table.withHistory(
        table.history().withRows(rows, Math.max(rows, table.history().rowsEstimated())));
  }

  /** Says that the tables are right from now on. Runs as the writer. */
  final void finish() {
    finished = true;
    // Touching the catalog has it reconciled, which publishes the tables.
    update(tables.get(0), table -> table);
  }

  final boolean isFinished() {
    return finished;
  }

  final void cancel() {
    cancelled = true;
  }

  final boolean isCancelled() {
    return cancelled;
  }

  final long millisSinceStart() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedAt);
  }
}
