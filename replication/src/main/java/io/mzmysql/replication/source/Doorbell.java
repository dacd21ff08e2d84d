package io.mzmysql.replication.source;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Ends one thread's pause early. A ring that comes before the pause is not lost. */
final class Doorbell {
  private final Semaphore rings = new Semaphore(0);

  void ring() {
    rings.release();
  }

  /** Says whether the bell rang, as against the time running out. */
  boolean await(Duration limit) {
    try {
      boolean rang = rings.tryAcquire(TimeUnit.MILLISECONDS.convert(limit), TimeUnit.MILLISECONDS);
      rings.drainPermits();
      return rang;
    } catch (InterruptedException e) {
      // Only a stranger interrupts our threads. Keeping the flag would end every later pause too.
      return false;
    }
  }
}
