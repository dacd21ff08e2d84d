package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.upstream.Timeline;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A place deep in a binlog file before which the mirror holds everything. Starting there spares
 * MySQL from reading the file up to it, which takes about a second for each gigabyte.
 */
record Shortcut(String file, long offset) {
  /** Reading fewer bytes than this is quicker than a new connection. */
  static final long WORTHWHILE_BYTES = 8 << 20;

  /** The end of the binlog, if that is deep in its file and the position is level with it. */
  static @Nullable Shortcut find(Connection connection, GtidPosition position, Place binlogEnd)
      throws SQLException {
    Shortcut end = new Shortcut(binlogEnd.fileName(), binlogEnd.at().offset());
    // A transaction that is logged before the end is still committing, or executed.
    boolean usable =
        end.offset > WORTHWHILE_BYTES && Timeline.of(position).isStillAt(connection, position);
    return usable ? end : null;
  }

  boolean isWorthwhileFrom(BinlogOffset reached) {
    return !reached.reaches(BinlogOffset.of(file, offset - WORTHWHILE_BYTES));
  }
}
