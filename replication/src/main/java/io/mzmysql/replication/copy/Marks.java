package io.mzmysql.replication.copy;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * What is known of a snapshot's place in MySQL's history.
 *
 * @param lower the snapshot has everything before this
 * @param upper and nothing after this
 * @param exact whether it has nothing after {@code lower} either
 */
record Marks(Position lower, BinlogOffset upper, boolean exact) {
  private static final int TRIES_FOR_EXACT = 5;

  /** Opens an InnoDB snapshot on the connection, an exact one if a few tries give one. */
  static Marks ofNewSnapshot(Connection connection) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      Position lower = Positions.executed(connection);
      Queries.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
      Marks marks = after(lower, connection);
      if (marks.exact || attempt == TRIES_FOR_EXACT) {
        return marks;
      }
    }
  }

  /**
   * The marks of a view that was opened after {@code lower} was read. A transaction owns its GTID
   * from before it is visible until it counts as executed, so it cannot slip between the two
   * checks.
   */
  static Marks after(Position lower, Connection connection) throws SQLException {
    boolean exact =
        Positions.noneCommitting(connection) && lower.includes(Positions.executed(connection));
    return new Marks(lower, Positions.binlogEnd(connection), exact);
  }
}
