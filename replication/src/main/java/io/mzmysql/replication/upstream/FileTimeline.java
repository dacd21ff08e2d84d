package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Locale;

/**
 * MySQL with GTIDs off, which does not say how much of its binlog is visible. It does count the
 * sessions that have logged a transaction and not finished it, and they finish in the binlog's
 * order. So a logged place is visible if there is no such session, or if the transactions after the
 * place account for all of them.
 */
record FileTimeline() implements Timeline {
  /** A session logs its non-transactional changes as a transaction of their own. */
  private static final int TRANSACTIONS_PER_SESSION = 2;

  private static final int FIRST_EVENTS_TO_READ = 64;
  private static final int MOST_EVENTS_TO_READ = 1 << 16;
  private static final int PATIENCE_SECONDS = 60;

  /** As {@link #visible}, with the GTIDs before it unless some were being added meanwhile. */
  FilePosition start(Connection connection, GtidSet earlier) throws SQLException {
    Place place = visible(connection).place();
    boolean known = new GtidTimeline().visible(connection).executed().equals(earlier);
    return new FilePosition(place, known ? earlier : null, 0);
  }

  @Override
  public FilePosition visible(Connection connection) throws SQLException {
    FilePosition end = end(connection);
    for (int second = 0; second < PATIENCE_SECONDS; second++) {
      if (awaitVisible(connection, end)) {
        return end;
      }
    }
    throw new SQLTransientException(
        "MySQL has logged a transaction that it does not finish committing.",
        UpstreamErrors.LINK_FAILURE);
  }

  @Override
  public boolean awaitVisible(Connection connection, Position position) throws SQLException {
    Place place = ((FilePosition) position).place();
    Patience patience = new Patience();
    int events = FIRST_EVENTS_TO_READ;
    // Sessions are counted last, so that each of the later transactions is counted or finished.
    for (long later = 0; unfinished(connection) * TRANSACTIONS_PER_SESSION > later; ) {
      if (!patience.pause()) {
        return false;
      }
      later = transactionsAfter(connection, place, events);
      events = Math.min(2 * events, MOST_EVENTS_TO_READ);
    }
    return true;
  }

  @Override
  public boolean isStillAt(Connection connection, Position position) throws SQLException {
    return position.includes(end(connection));
  }

  @Override
  public Head head(Connection connection) throws SQLException {
    FilePosition end = end(connection);
    return new Head(end, end.place().at());
  }

  private static FilePosition end(Connection connection) throws SQLException {
    return new FilePosition(Positions.endPlace(connection), null, 0);
  }

  /** In the permissive modes, some of the sessions own a GTID, which is listed with a '#'. */
  private static long unfinished(Connection connection) throws SQLException {
    long owners =
        Queries.value(connection, "SELECT @@global.gtid_owned")
            .chars()
            .filter(c -> c == '#')
            .count();
    return owners
        + Long.parseLong(Queries.status(connection, "Ongoing_anonymous_transaction_count"));
  }

  /** Some of the transactions that are bound to finish after all before the place. */
  private static long transactionsAfter(Connection connection, Place place, int events)
      throws SQLException {
    if (Queries.value(connection, "SELECT @@global.binlog_order_commits").equals("0")) {
      return 0;
    }
    Place end = Positions.endPlace(connection);
    long from =
        end.at().file() == place.at().file() ? place.at().offset() : BinlogOffset.FIRST_EVENT;
    String sql = "SHOW BINLOG EVENTS IN ? FROM " + from + " LIMIT " + events;
    return Queries.rows(connection, sql, end.fileName()).stream()
        .filter(event -> event.get(2).toLowerCase(Locale.ROOT).contains("gtid"))
        .filter(event -> !event.get(2).equals("Previous_gtids"))
        .count();
  }
}
