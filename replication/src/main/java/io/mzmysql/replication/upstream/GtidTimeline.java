package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** MySQL with GTIDs on, which counts a transaction as executed once it is visible. */
record GtidTimeline() implements Timeline {
  private static final int GTIDS_ARE_OFF = 3062;

  @Override
  public GtidPosition visible(Connection connection) throws SQLException {
    return GtidPosition.parse(Queries.value(connection, "SELECT @@global.gtid_executed"));
  }

  @Override
  public boolean awaitVisible(Connection connection, Position position) throws SQLException {
    try {
      return Queries.value(
              connection, "SELECT WAIT_FOR_EXECUTED_GTID_SET(?, 1)", position.toString())
          .equals("0");
    } catch (SQLException e) {
      throw e.getErrorCode() == GTIDS_ARE_OFF ? UpstreamErrors.gtidModeChanged() : e;
    }
  }

  /**
   * A transaction owns its GTID from before it is visible until it counts as executed, so it cannot
   * slip between the two checks.
   */
  @Override
  public boolean isStillAt(Connection connection, Position position) throws SQLException {
    return Queries.value(connection, "SELECT @@global.gtid_owned").isEmpty()
        && position.includes(visible(connection));
  }

  @Override
  public Head head(Connection connection) throws SQLException {
    List<String> status = Positions.binlogStatus(connection);
    return new Head(GtidPosition.parse(status.get(4)), Positions.placeOf(status).at());
  }
}
