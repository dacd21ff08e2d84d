package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Asks a server about the positions of one kind. A transaction is logged before it is visible, so
 * the end of the binlog may be ahead of what a SELECT sees.
 */
public sealed interface Timeline permits GtidTimeline, FileTimeline, MariaTimeline {
  /** The timeline on which a position lies. */
  static Timeline of(Position position) {
    if (position instanceof MariaPosition maria) {
      return new MariaTimeline(maria.place() == null);
    }
    return position instanceof FilePosition ? new FileTimeline() : new GtidTimeline();
  }

  /** A present position, all before which is visible to a statement that starts after the call. */
  Position visible(Connection connection) throws SQLException;

  /** Waits up to a second for the server to show all before a position, and says if it does. */
  boolean awaitVisible(Connection connection, Position position) throws SQLException;

  /** Whether nothing has become visible since {@link #visible} gave the position. */
  boolean isStillAt(Connection connection, Position position) throws SQLException;

  Head head(Connection connection) throws SQLException;
}
