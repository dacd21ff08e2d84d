package io.mzmysql.replication.source;

import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Has the server's settings and the account checked every few seconds. Used by one thread. */
final class Inspection {
  private static final Duration INTERVAL = Duration.ofSeconds(5);

  private final Upstream upstream;
  private final Link.Owner owner;
  private long lastNanos = System.nanoTime();

  Inspection(Upstream upstream, Link.Owner owner) {
    this.upstream = upstream;
    this.owner = owner;
  }

  void runIfDue() throws SQLException {
    if (System.nanoTime() - lastNanos >= INTERVAL.toNanos()) {
      run();
    }
  }

  /** Logs in anew, because a session outlives its password and keeps its global privileges. */
  void run() throws SQLException {
    try (Connection fresh = upstream.connect()) {
      owner.inspect(fresh, ServerFacts.read(fresh));
    } catch (SQLException e) {
      if (!UpstreamErrors.isBusy(e)) {
        throw e;
      }
    }
    lastNanos = System.nanoTime();
  }
}
