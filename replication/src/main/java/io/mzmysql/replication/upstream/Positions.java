package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Asks MySQL where it is in its history. */
public final class Positions {
  private Positions() {}

  /** Everything before this position is visible to a statement that starts after the call. */
  public static Position executed(Connection connection) throws SQLException {
    return GtidPosition.parse(Queries.value(connection, "SELECT @@global.gtid_executed"));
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

  /** Whether no transaction is between its binlog write and {@link #executed}. */
  public static boolean noneCommitting(Connection connection) throws SQLException {
    return Queries.value(connection, "SELECT @@global.gtid_owned").isEmpty();
  }

  /** Waits up to a second for MySQL to show everything before the position, and says if it does. */
  public static boolean awaitExecuted(Connection connection, Position position)
      throws SQLException {
    return Queries.value(connection, "SELECT WAIT_FOR_EXECUTED_GTID_SET(?, 1)", position.toString())
        .equals("0");
  }

  /** The end of the binlog: everything that any earlier statement saw lies before it. */
  public static BinlogOffset binlogEnd(Connection connection) throws SQLException {
    return Head.read(connection).end();
  }

  /**
   * The file, the offset, {@code binlog-do-db}, {@code binlog-ignore-db} and the executed GTIDs.
   */
  public static List<String> binlogStatus(Connection connection) throws SQLException {
    ServerVersion version = Connector.versionOf(connection);
    boolean renamed = !version.isMariaDb() && version.number() >= 80200;
    return Queries.row(connection, renamed ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS");
  }
}
