package io.mzmysql.benchmarks.worker;

import java.util.concurrent.locks.LockSupport;

/** Holds a loop to a fixed rate. A loop that falls behind is let catch up. */
public final class Pace {
  private final long interval;
  private long due = System.nanoTime();

  public Pace(int perSecond) {
    interval = 1_000_000_000L / perSecond;
  }

  public void awaitTurn() {
    due += interval;
    while (due - System.nanoTime() > 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
  }
}
