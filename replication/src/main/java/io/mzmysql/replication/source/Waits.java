package io.mzmysql.replication.source;

import io.mzmysql.replication.settings.SourceSettings;
import java.sql.SQLException;
import java.time.Duration;

/** How one handle's statements wait for the source, and when they give up. */
record Waits(SourceSettings settings, Leases.Lease<Replicator> lease, Supervisor supervisor) {
  /** How long after a loss statements wait for the link to return, before they fail at once. */
  static final Duration GRACE = Duration.ofSeconds(5);

  /** An explicit wait outlasts a lost link, but not a fault that someone must mend. */
  void pauseThroughLoss(Waiter waiter, String awaited) throws SQLException {
    Outage outage = supervisor.outage();
    if (outage != null
        && (outage.isFinal()
            || waiter.isOutOfTime()
            || (outage.needsMending()
                && outage.isOlderThan(GRACE)
                && waiter.beganBefore(outage.failedNanos())))) {
      throw unavailable(outage);
    }
    pause(waiter, awaited);
  }

  void pause(Waiter waiter, String awaited) throws SQLException {
    if (lease.isClosed()) {
      throw SourceErrors.closed();
    }
    waiter.pause(awaited);
  }

  SQLException unavailable(Outage outage) {
    boolean optionHelps =
        outage.leavesStateReadable() && !settings.read().allowsQueryWhenMysqlLost();
    return SourceErrors.unavailable(
        settings.name(),
        outage.cause(),
        outage.plan().hint()
            + (optionHelps ? " To read the last state, set allowsQueryWhenMysqlLost=true." : ""));
  }

  /** For a command that waits: a fault may just have been mended, so try again at once. */
  Waiter insistent(Wait wait) {
    Waiter waiter = begin(wait);
    supervisor.retryNow();
    return waiter;
  }

  Waiter begin(Wait wait) {
    return new Waiter(wait, settings.read().waitTimeout());
  }
}
