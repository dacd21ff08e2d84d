package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Copies tables from one snapshot at a proved position, while their changes wait in a backlog. */
final class SnapshotCopy extends CopyJob {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Backlog backlog;
  private final Consumer<Backlog> replay;

  SnapshotCopy(
      CopyContext context,
      List<MirroredTable> tables,
      Backlog backlog,
      Consumer<Backlog> replay,
      BiConsumer<CopyJob, Exception> onFailure) {
    super(context, tables, onFailure);
    this.backlog = backlog;
    this.replay = replay;
  }

  Backlog backlog() {
    return backlog;
  }

  /** Applies the changes that have waited, once the tables run. */
  void replayBacklog() {
    replay.accept(backlog);
  }

  @Override
  void start() {
    submit(this::copy);
  }

  private void copy(Connection connection) throws SQLException, InterruptedException {
    context.writer().run(this::watchCommits);
    context.corrector().awaitVisible(connection);
    List<RowLoad> loads = new ArrayList<>();
    try {
      tables.forEach(table -> loads.add(new RowLoad(this, table, null)));
      if (tables.get(0).knownLayout().definition().options().isInnoDb()) {
        readInTransaction(connection, loads);
      } else {
        readInStatement(connection, loads.get(0));
      }
      context.writer().run(() -> install(loads));
    } finally {
      loads.forEach(RowLoad::close);
    }
  }

  private void watchCommits() {
    if (!isCancelled()) {
      backlog.unplace();
    }
  }

  private void readInTransaction(Connection connection, List<RowLoad> loads)
      throws SQLException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!isPlaced(Marks.ofNewSnapshot(context, connection))) {
      checkPatience(deadline);
    }
    for (int i = 0; i < loads.size(); i++) {
      holdDefinition(tables.get(i), connection);
      loads.get(i).readAll(new TextRows(connection, query(i)));
      loads.get(i).seal();
    }
    Queries.execute(connection, "COMMIT");
  }

  /** Other engines have no snapshots, but lock the table for the length of a SELECT. */
  private void readInStatement(Connection control, RowLoad load)
      throws SQLException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      Connection reader = TextRows.connect(context.upstream());
      try {
        Queries.execute(reader, "START TRANSACTION READ ONLY");
        holdDefinition(tables.get(0), reader);
        Position lower = context.timeline().visible(control);
        TextRows rows = new TextRows(reader, query(0));
        if (isPlaced(Marks.after(lower, control))) {
          load.readAll(rows);
          load.seal();
          return;
        }
      } finally {
        Connections.discard(reader);
      }
      checkPatience(deadline);
    }
  }

  private String query(int table) {
    return new TableQueries(tables.get(table).knownLayout()).all();
  }

  private boolean isPlaced(Marks marks) {
    AtomicBoolean placed = new AtomicBoolean();
    context.writer().runAt(marks.upper(), () -> placed.set(backlog.place(marks)));
    return placed.get();
  }

  private void checkPatience(long deadline) throws SQLException {
    if (isCancelled()) {
      throw new RowLoad.Cancelled();
    }
    if (System.nanoTime() - deadline > 0) {
      throw new SQLException(
          "it has no primary key, or gets cascades or partial row images, and its writes never paused long enough to prove a snapshot's position. Add a primary key and use binlog_row_image = FULL, or pause the writes for a moment.",
          "55000");
    }
  }

  private void install(List<RowLoad> loads) {
    for (int i = 0; i < loads.size(); i++) {
      RowLoad load = loads.get(i);
      update(tables.get(i), table -> withRowsCopied(table, load.count()));
      load.install();
    }
    finish();
  }
}
