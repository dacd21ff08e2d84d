package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Asks MySQL where it is in its history. */
public final class Positions {
  private Positions() {}

  /**
   * A position of the kind that suits the server, from which a stream can start. Everything before
   * it is visible to a statement that starts after the call.
   */
  public static Position executed(Connection connection) throws SQLException {
    if (Connector.versionOf(connection).isMariaDb()) {
      return new MariaTimeline(true).visible(connection);
    }
    List<String> now = Queries.row(connection, "SELECT @@global.gtid_mode, @@global.gtid_executed");
    GtidPosition gtids = GtidPosition.parse(now.get(1));
    return now.get(0).equals("ON") ? gtids : new FileTimeline().start(connection, gtids.executed());
  }

  /** The GTIDs that the server holds, whatever it gives to new transactions. */
  public static Position gtids(Connection connection) throws SQLException {
    return Connector.versionOf(connection).isMariaDb()
        ? MariaPosition.parse(MariaTimeline.loggedGtids(connection))
        : new GtidTimeline().visible(connection);
  }

  /** The clock that stamps MySQL's commits, in epoch microseconds. */
  public static long clockMicros(Connection connection) throws SQLException {
    return Long.parseLong(
        Queries.value(connection, "SELECT FLOOR(UNIX_TIMESTAMP(NOW(6)) * 1000000)"));
  }

  /** The transactions that MySQL has executed and no binlog holds. */
  public static GtidSet purged(Connection connection) throws SQLException {
    return GtidSet.parse(Queries.value(connection, "SELECT @@global.gtid_purged"));
  }

  /** The end of the binlog: everything that any earlier statement saw lies before it. */
  public static BinlogOffset binlogEnd(Connection connection) throws SQLException {
    return endPlace(connection).at();
  }

  /** The same with its file's name. */
  public static Place endPlace(Connection connection) throws SQLException {
    return placeOf(binlogStatus(connection));
  }

  static Place placeOf(List<String> binlogStatus) {
    return Place.of(binlogStatus.get(0), Long.parseLong(binlogStatus.get(1)));
  }

  /**
   * The file, the offset, {@code binlog-do-db}, {@code binlog-ignore-db} and MySQL's executed
   * GTIDs.
   */
  static List<String> binlogStatus(Connection connection) throws SQLException {
    ServerVersion version = Connector.versionOf(connection);
    boolean renamed = !version.isMariaDb() && version.number() >= 80200;
    return Queries.row(connection, renamed ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS");
  }
}
