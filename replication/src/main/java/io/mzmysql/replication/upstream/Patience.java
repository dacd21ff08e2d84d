package io.mzmysql.replication.upstream;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Spaces out the questions of a short wait. */
final class Patience {
  private final long limitNanos;
  private final long startNanos = System.nanoTime();

  /** For a second. */
  Patience() {
    this(Duration.ofSeconds(1));
  }

  Patience(Duration limit) {
    limitNanos = limit.toNanos();
  }

  /** Pauses, ever longer; false once the time is up or the thread is interrupted. */
  boolean pause() {
    long elapsed = System.nanoTime() - startNanos;
    LockSupport.parkNanos(elapsed / 8);
    return elapsed < limitNanos && !Thread.currentThread().isInterrupted();
  }
}
