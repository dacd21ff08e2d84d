package io.mzmysql.replication.copy;

import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections that copy rows, kept between ranges. Safe for any thread. */
public final class Connections implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

  /** Work on a connection, which it leaves outside any transaction unless it throws. */
  public interface Work {
    void run(Connection connection) throws SQLException, InterruptedException;
  }

  private final Upstream upstream;
  private final Deque<Connection> idle = new ArrayDeque<>();
  private final Set<Connection> lent = new HashSet<>();
  private boolean closed;

  public Connections(Upstream upstream) {
    this.upstream = upstream;
  }

  public void use(Work work) throws SQLException, InterruptedException {
    Connection connection = take();
    boolean reusable = false;
    try {
      work.run(connection);
      reusable = !connection.isClosed();
    } finally {
      giveBack(connection, reusable);
    }
  }

  private Connection take() throws SQLException, InterruptedException {
    Connection connection = takeIdle();
    if (connection != null) {
      return connection;
    }
    try {
      return lend(TextRows.connect(upstream));
    } catch (SQLException refused) {
      // The account may be limited to fewer connections than there are threads.
      connection = awaitIdle();
      if (connection == null) {
        throw refused;
      }
      return connection;
    }
  }

  private synchronized @Nullable Connection takeIdle() {
    return idle.isEmpty() ? null : lend(idle.pop());
  }

  private synchronized @Nullable Connection awaitIdle() throws InterruptedException {
    while (idle.isEmpty() && !lent.isEmpty()) {
      wait();
    }
    return takeIdle();
  }

  private synchronized Connection lend(Connection connection) {
    if (closed) {
      discard(connection);
    }
    lent.add(connection);
    return connection;
  }

  private synchronized void giveBack(Connection connection, boolean reusable) {
    lent.remove(connection);
    if (reusable && !closed) {
      idle.push(connection);
    } else {
      discard(connection);
    }
    notifyAll();
  }

  public synchronized void closeIdle() {
    while (!idle.isEmpty()) {
      discard(idle.pop());
    }
  }

  /** Also cuts the connections that are in use. */
  @Override
  public synchronized void close() {
    closed = true;
    closeIdle();
    lent.forEach(Connections::discard);
  }

  /** Closes a connection at once, whatever it is in the middle of. */
  public static void discard(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.debug("A connection to MySQL did not close cleanly: error {}", e.getErrorCode());
    }
  }
}
