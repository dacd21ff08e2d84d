package io.mzmysql.replication.binlog;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.GtidOrigin;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that the mirror already holds and asks for again. If it comes back with another
 * commit time, the server's history is not the one that we followed, although its GTIDs say so.
 *
 * @param remembered null for a position that remembers no transaction yet, and adopts this one
 */
record Anchor(GtidOrigin origin, long number, @Nullable Gtid remembered) {
  /** The position's last transaction, if it is among those that the binlogs hold. */
  static @Nullable Anchor remembered(GtidPosition position, GtidSet logged) {
    Gtid last = position.last();
    return last != null && logged.contains(last.origin(), last.number())
        ? new Anchor(last.origin(), last.number(), last)
        : null;
  }

  /**
   * Chooses a new anchor among the mirror's transactions in the newest file; null if it has none.
   * MySQL would refuse to go on from an older file if transactions with no GTID lie in between.
   *
   * @param early whether it is to lie at the start of the file, where MySQL finds it at once
   */
  static @Nullable Anchor choose(Connection connection, GtidSet logged, String file, boolean early)
      throws SQLException {
    SortedMap<GtidOrigin, long[]> inFile = logged.minus(before(connection, file)).intervals();
    if (inFile.isEmpty()) {
      return null;
    }
    long[] bounds = requireNonNull(inFile.get(inFile.firstKey()));
    return new Anchor(inFile.firstKey(), early ? bounds[0] : bounds[bounds.length - 1] - 1, null);
  }

  private static GtidSet before(Connection connection, String file) throws SQLException {
    List<List<String>> events =
        Queries.rows(connection, "SHOW BINLOG EVENTS IN ? LIMIT 1, 1", file);
    boolean listed = !events.isEmpty() && events.get(0).get(2).equals("Previous_gtids");
    return listed ? GtidSet.parse(events.get(0).get(5)) : GtidSet.EMPTY;
  }

  GtidSet removeFrom(GtidSet held) {
    return held.minus(GtidSet.EMPTY.plus(origin, number));
  }

  boolean is(Gtid gtid) {
    return gtid.number() == number && gtid.origin().equals(origin);
  }

  void verify(Gtid received) throws BrokenHistoryException {
    if (remembered != null
        && remembered.originalCommitMicros() != received.originalCommitMicros()) {
      throw new BrokenHistoryException(
          ("MySQL's GTIDs were reset, or the server was restored: %s now names another transaction"
                  + " than the one that the mirror holds.")
              .formatted(GtidSet.EMPTY.plus(origin, number)));
    }
  }
}
