package io.mzmysql.jdbc.session;

import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The one idle connection to MySQL that all sessions of a mirror keep between their questions. */
final class SpareConnection implements AutoCloseable {
  private record Idle(Upstream server, Connection connection) {}

  private final AtomicReference<@Nullable Idle> idle = new AtomicReference<>();
  private volatile boolean closed;

  /** Null if there is none, or if it leads to a server that the mirror has left. */
  @Nullable Connection take(Upstream server) {
    Idle taken = idle.getAndSet(null);
    if (taken != null && taken.server == server) {
      return taken.connection;
    }
    discard(taken);
    return null;
  }

  void offer(Upstream server, Connection connection) {
    discard(idle.getAndSet(new Idle(server, connection)));
    if (closed) {
      close();
    }
  }

  @Override
  public void close() {
    closed = true;
    discard(idle.getAndSet(null));
  }

  private static void discard(@Nullable Idle unwanted) {
    if (unwanted != null) {
      discard(unwanted.connection);
    }
  }

  static void discard(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LoggerFactory.getLogger(SpareConnection.class).debug("Cannot end a connection to MySQL", e);
    }
  }
}
