package io.mzmysql.store;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A thread that runs a job at an interval, and sooner when woken. A failure stops the store. */
final class Worker {
  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean stopping;

  Worker(String name, Duration interval, Health health, Runnable job) {
    thread = new Thread(() -> work(interval.toNanos(), health, job), name);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  private void work(long intervalNanos, Health health, Runnable job) {
    try {
      long started = System.nanoTime();
      while (!stopping) {
        if (wakeUps.tryAcquire(started + intervalNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          wakeUps.drainPermits();
        }
        started = System.nanoTime();
        if (!stopping) {
          job.run();
        }
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      health.fail(e);
    }
  }

  void wake() {
    if (wakeUps.availablePermits() == 0) {
      wakeUps.release();
    }
  }

  void askToStop() {
    stopping = true;
    wakeUps.release();
  }

  void awaitStop() {
    // The failure callback may close the store from this very thread.
    if (Thread.currentThread().equals(thread)) {
      return;
    }
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
