package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.binlog.XaEvents;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.MariaTimeline;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Timeline;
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
  private static final String OPEN_SNAPSHOT =
      "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY";

  /** Opens an InnoDB snapshot on the connection, an exact one if a few tries give one. */
  static Marks ofNewSnapshot(CopyContext context, Connection connection)
      throws SQLException, InterruptedException {
    Timeline timeline = context.timeline();
    if (timeline instanceof MariaTimeline maria) {
      return onMariaDb(context, maria, connection);
    }
    for (int attempt = 1; ; attempt++) {
      Position lower = timeline.visible(connection);
      Queries.execute(connection, OPEN_SNAPSHOT);
      Marks marks = after(lower, connection);
      if (marks.exact || attempt == TRIES_FOR_EXACT) {
        return marks;
      }
    }
  }

  /** MariaDB tells a snapshot's position, which is exact unless an XA COMMIT was under way. */
  private static Marks onMariaDb(CopyContext context, MariaTimeline timeline, Connection connection)
      throws SQLException, InterruptedException {
    Queries.execute(connection, "COMMIT"); // or an earlier snapshot would answer
    MariaPosition lower = timeline.visible(connection);
    context.corrector().awaitVisible(connection); // also each XA COMMIT that is logged by now
    Queries.execute(connection, OPEN_SNAPSHOT);
    MariaPosition seen = timeline.visible(connection);
    Place upper = requireNonNull(seen.place());
    boolean exact =
        !new XaEvents(context.upstream())
            .mayHaveCommit(connection, requireNonNull(lower.place()), upper);
    return new Marks(exact ? seen : lower, upper.at(), exact);
  }

  /** The marks of a view that was opened after {@code lower} was read. */
  static Marks after(Position lower, Connection connection) throws SQLException {
    boolean exact = Timeline.of(lower).isStillAt(connection, lower);
    return new Marks(lower, Positions.binlogEnd(connection), exact);
  }
}
