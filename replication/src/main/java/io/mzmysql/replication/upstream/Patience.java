package io.mzmysql.replication.upstream;

import java.util.concurrent.locks.LockSupport;

/** Spaces out the questions of a wait that lasts up to a second. */
final class Patience {
  private static final long LIMIT_NANOS = 1_000_000_000;

  private final long startNanos = System.nanoTime();

  /** Pauses, ever longer; false once the time is up or the thread is interrupted. */
  boolean pause() {
    long elapsed = System.nanoTime() - startNanos;
    LockSupport.parkNanos(elapsed / 8);
    return elapsed < LIMIT_NANOS && !Thread.currentThread().isInterrupted();
  }
}
