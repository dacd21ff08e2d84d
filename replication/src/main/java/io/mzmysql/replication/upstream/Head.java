package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The end of a server's history at one moment.
 *
 * @param end lies at or past every transaction of {@code executed}
 */
public record Head(Position executed, BinlogOffset end) {
  public static Head read(Connection connection) throws SQLException {
    List<String> status = Positions.binlogStatus(connection);
    return new Head(
        GtidPosition.parse(status.get(4)),
        BinlogOffset.of(status.get(0), Long.parseLong(status.get(1))));
  }

  /** Whether a server can get here from there without a reset. */
  public boolean follows(Head earlier) {
    return executed.includes(earlier.executed) && end.reaches(earlier.end);
  }
}
