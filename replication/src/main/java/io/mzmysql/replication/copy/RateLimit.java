package io.mzmysql.replication.copy;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds all copy threads together to a number of rows a second. */
public final class RateLimit {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final int PAUSES_PER_SECOND = 10;

  private final long rowsPerSecond;
  private long freeAt = System.nanoTime();
  private volatile boolean holdingBack;

  public RateLimit(@Nullable Long rowsPerSecond) {
    this.rowsPerSecond = rowsPerSecond == null ? Long.MAX_VALUE : rowsPerSecond;
  }

  /** The most rows to read between two calls of {@link #pay}. */
  public long step() {
    return Math.max(1, rowsPerSecond / PAUSES_PER_SECOND);
  }

  /** Waits out the time that the rows just read are worth. */
  public void pay(long rows) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(reserve(rows));
  }

  /** Whether the last payment had to wait. */
  boolean isHoldingBack() {
    return holdingBack;
  }

  private synchronized long reserve(long rows) {
    long now = System.nanoTime();
    long cost = rows * SECOND / rowsPerSecond;
    freeAt = Math.max(freeAt + cost, now);
    holdingBack = freeAt > now;
    return freeAt - now;
  }
}
