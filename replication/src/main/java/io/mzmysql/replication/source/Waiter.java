package io.mzmysql.replication.source;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * One statement's wait. It polls, ever more slowly, so that the applier never has to wake anyone,
 * and a cancel needs no path into the wait.
 */
final class Waiter {
  private static final long MIN_PAUSE_NANOS = 20_000;
  private static final long MAX_PAUSE_NANOS = 5_000_000;

  private final long startNanos = System.nanoTime();
  private final Wait wait;
  private final Duration waitTimeout;

  Waiter(Wait wait, Duration waitTimeout) {
    this.wait = wait;
    this.waitTimeout = waitTimeout;
  }

  boolean beganBefore(long nanos) {
    return nanos - startNanos > 0;
  }

  boolean isOutOfTime() {
    return elapsed().compareTo(waitTimeout) >= 0;
  }

  /**
   * Pauses briefly, or throws if the wait must end.
   *
   * @param awaited completes "waiting for"
   */
  void pause(String awaited) throws SQLException {
    wait.checkCancelled(awaited);
    Duration elapsed = elapsed();
    if (wait.timeoutMillis() > 0 && elapsed.toMillis() >= wait.timeoutMillis()) {
      throw timeout("query timeout", wait.timeoutMillis(), awaited);
    }
    if (isOutOfTime()) {
      throw timeout("waitTimeout", waitTimeout.toMillis(), awaited);
    }
    LockSupport.parkNanos(
        Math.max(MIN_PAUSE_NANOS, Math.min(MAX_PAUSE_NANOS, elapsed.toNanos() / 16)));
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private static SQLException timeout(String limit, long millis, String awaited) {
    return new SQLTimeoutException(
        ("The %1$s of %2$d ms passed while waiting for %3$s. See mz_internal.mz_source_statuses"
                + " and mz_table_statuses for progress, or raise the %1$s.")
            .formatted(limit, millis, awaited),
        "HYT00");
  }
}
