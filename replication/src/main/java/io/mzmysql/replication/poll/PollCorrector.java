package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.Corrector;
import io.mzmysql.replication.copy.Tally;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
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

  private final Runnable askForPoll;
  private final Queue<Runnable> beforePoll = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> afterNextPoll = new ConcurrentLinkedQueue<>();
  private final List<Runnable> afterThisPoll = new ArrayList<>();
  private volatile Outline outline = Outline.NONE;
  private volatile boolean outdated;

  PollCorrector(Writer writer, Meter meter, Runnable askForPoll) {
    this.writer = writer;
    this.meter = meter;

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

  @Override
  public boolean knowsDefinition(MirroredTable table, Connection connection) throws SQLException {
    if (outline.holdsFor(table.name(), connection)) {
      return true;
    }
    outdated = true;
    askForPoll.run();
    return false;
  }

  @Override
  public Tally tally(MirroredTable table) {
    return new CopiedHashes(writer, table, meter);
  }

  @Override
  public boolean derivesCascades() {
    return false;
  }
}
