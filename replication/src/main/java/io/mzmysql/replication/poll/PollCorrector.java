package io.mzmysql.replication.poll;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import io.mzmysql.replication.copy.Corrector;
import io.mzmysql.replication.copy.Tally;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Corrects copies with polls: a table runs after the first poll that begins once it is read. */
final class PollCorrector implements Corrector {
  private final Writer writer;
  private final Meter meter;
  private final boolean excludesColumns;
  private final Runnable askForPoll;
  private final Queue<Runnable> beforePoll = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> afterNextPoll = new ConcurrentLinkedQueue<>();
  private final List<Runnable> afterThisPoll = new ArrayList<>();
  private volatile Outline outline = Outline.NONE;
  private volatile boolean outdated;

  PollCorrector(Writer writer, Meter meter, Selection selection, Runnable askForPoll) {
    this.writer = writer;
    this.meter = meter;
    excludesColumns = !selection.excludeColumns().isEmpty();
    this.askForPoll = askForPoll;
  }

  /**
   * Gives the definitions that copies may read under. They count from the next commit, which first
   * cancels the copies that they outdate.
   */
  void allow(Outline current) {
    writer.afterCommit(() -> outline = current);
  }

  /** Whether a copy is waiting for a poll. */
  boolean needsPoll() {
    return outdated || !afterNextPoll.isEmpty();
  }

  /** Runs as the writer, as an attempt to poll begins. */
  void onBegin() {
    outdated = false;
    for (Runnable action = beforePoll.poll(); action != null; action = beforePoll.poll()) {
      action.run();
    }
    for (Runnable action = afterNextPoll.poll(); action != null; action = afterNextPoll.poll()) {
      afterThisPoll.add(action);
    }
  }

  /** Comes once a poll is committed. */
  void onPolled() {
    if (!afterThisPoll.isEmpty()) {
      writer.run(() -> afterThisPoll.forEach(Runnable::run));
      afterThisPoll.clear();
    }
  }

  /** A poll delivers only what a SELECT has seen. */
  @Override
  public void awaitVisible(Connection connection) {}

  @Override
  public void atUpperMark(Connection connection, Runnable action) {
    afterNextPoll.add(action);
    askForPoll.run();
  }

  @Override
  public void atNextTurn(Runnable action) {
    beforePoll.add(action);
  }

  /**
   * Rows that are read under another definition are put right like any others. But a stored
   * column's name might then stand for an excluded one.
   */
  @Override
  public Tally tally(MirroredTable table, Connection connection) throws SQLException {
    if (excludesColumns) {
      holdDefinition(table.name(), connection);
    }
    return new CopiedHashes(writer, table, connection, meter);
  }

  private void holdDefinition(TableName name, Connection connection) throws SQLException {
    Queries.execute(connection, "START TRANSACTION READ ONLY");
    Snapshot.lock(connection, name);
    if (!outline.holdsFor(name, connection)) {
      outdated = true;
      askForPoll.run();
      // What MySQL itself tells a reader who may try again.
      throw new SQLException(
          "DDL has changed the table.", "HY000", MysqlErrorNumbers.ER_TABLE_DEF_CHANGED);
    }
  }

  @Override
  public boolean derivesCascades() {
    return false;
  }
}
