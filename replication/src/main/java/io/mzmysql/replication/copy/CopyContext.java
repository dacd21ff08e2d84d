package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Timeline;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;

/** What all the parts of the copy share. */
record CopyContext(
    Writer writer, Upstream upstream, Workers workers, Connections connections, RateLimit rate) {
  Draft draft() {
    return writer.draft();
  }

  Timeline timeline() {
    return Timeline.of(writer.position());
  }

  /** Waits until a SELECT sees all that the stream has delivered, since the stream can be ahead. */
  void awaitVisible(Connection connection) throws SQLException, InterruptedException {
    Position delivered = writer.position();
    while (!Positions.awaitExecuted(connection, delivered)) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  /** Has an action run once the stream has delivered all that MySQL has logged by now. */
  void atUpperMark(Connection connection, Runnable action) throws SQLException {
    writer.submitAt(Positions.binlogEnd(connection), action);
  }
}
