package io.mzmysql.replication.source;

import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/**
 * What may end a statement's wait before {@code waitTimeout} does.
 *
 * @param timeoutMillis the statement's query timeout; 0 for none
 */
public record Wait(long timeoutMillis, BooleanSupplier cancelled) {
  public static final Wait UNLIMITED = new Wait(0, () -> false);
  private static final int QUERY_INTERRUPTED = 1317;

  /**
   * Throws if the statement was cancelled, or its thread interrupted.
   *
   * @param awaited completes "waiting for"
   */
  public void checkCancelled(String awaited) throws SQLException {
    if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
      throw new SQLException(
          "Statement cancelled while waiting for %s.".formatted(awaited),
          "70100",
          QUERY_INTERRUPTED);
    }
  }
}
