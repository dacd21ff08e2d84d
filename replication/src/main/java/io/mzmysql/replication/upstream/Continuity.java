package io.mzmysql.replication.upstream;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;

/** Decides whether a server can continue the mirror's history. */
public final class Continuity {
  /** The SQLState for a replica that may yet reach the mirror's position. */
  public static final String BEHIND = "55P03";

  /** A replica that gets no nearer to our position for this long never will. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private long missing = Long.MAX_VALUE;
  private long lastGainNanos;

  /**
   * Returns if streaming can resume at the position.
   *
   * @param lastServer the UUID of the server that the position was streamed from
   * @throws BrokenHistoryException if it never can
   * @throws SQLTransientException if it may later, because the server is a replica that is behind
   */
  public void check(Connection connection, ServerFacts facts, Position position, String lastServer)
      throws SQLException {
    boolean sameServer = lastServer.equals(facts.serverUuid());
    BinlogPosition start = Handover.of(position, facts, sameServer);
    if (!sameServer && start.transactionCount() == 0) {
      throw Handover.anotherServer();
    }
    Place place = start.place();
    if (place != null && place.witness() == null) {
      throw new BrokenHistoryException("The mirror stopped before it had read any of the binlog.");
    }
    if (position instanceof FilePosition || start instanceof FilePosition) {
      requireUnpurged(connection, requireNonNull(place));
    }
    if (start instanceof GtidPosition gtids) {
      checkGtids(connection, facts, gtids);
    } else if (start instanceof MariaPosition maria) {
      checkMariaDb(connection, facts, maria);
    }
    missing = Long.MAX_VALUE;
  }

  /** Nothing tells whether the file held more than the mirror had read. */
  private static void requireUnpurged(Connection connection, Place place) throws SQLException {
    if (BinlogFiles.isPurged(connection, place)) {
      throw new BrokenHistoryException(
          "MySQL has purged the binlog that the mirror had read up to %s.".formatted(place));
    }
  }

  private void checkGtids(Connection connection, ServerFacts facts, GtidPosition position)
      throws SQLException {
    GtidTimeline timeline = new GtidTimeline();
    // The stream can be a moment ahead of what MySQL reports as executed.
    if (!timeline.awaitVisible(connection, position)) {
      throw lacking(connection, facts, timeline.visible(connection).transactionsBehind(position));
    }
    long gone = Positions.purged(connection).minus(position.executed()).size();
    if (gone > 0) {
      throw new BrokenHistoryException(
          "MySQL has purged binlogs that hold %d transactions which the mirror had not read."
              .formatted(gone));
    }
  }

  private void checkMariaDb(Connection connection, ServerFacts facts, MariaPosition position)
      throws SQLException {
    long lacked = MariaTimeline.lacked(connection, position);
    if (lacked > 0) {
      throw lacking(connection, facts, lacked);
    }
    // A purge of the mirror's file takes all of the mirror's transactions with it.
    Place place = position.place();
    if (place != null
        && BinlogFiles.isPurged(connection, place)
        && MariaTimeline.purged(connection).transactionsBehind(position) > 0) {
      throw BrokenHistoryException.reset("its later files give the mirror's GTIDs again");
    }
  }

  private SQLException lacking(Connection connection, ServerFacts facts, long count)
      throws SQLException {
    long now = System.nanoTime();
    if (count < missing) {
      missing = count;
      lastGainNanos = now;
    }
    if (now - lastGainNanos < PATIENCE.toNanos() && Replica.isConfigured(connection, facts)) {
      return new SQLTransientException(
          "MySQL is a replica that has not yet applied all that the mirror holds.", BEHIND);
    }
    missing = Long.MAX_VALUE;
    return new BrokenHistoryException(
        ("MySQL lacks %d transactions that the mirror holds: its GTIDs were reset, or the server"
                + " was restored or replaced.")
            .formatted(count));
  }
}
