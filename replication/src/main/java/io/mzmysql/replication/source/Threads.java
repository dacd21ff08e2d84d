package io.mzmysql.replication.source;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The source's own threads: daemons, named alike. Those that it starts are never interrupted. */
public final class Threads {
  private Threads() {}

  static Thread start(String job, Runnable work) {
    Thread thread = create(job, work);
    thread.start();
    return thread;
  }

  public static Thread create(String job, Runnable work) {
    Thread thread = new Thread(work, "mzmysql-" + job);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
  }

  /** Says whether the latch opened within the limit. */
  static boolean await(CountDownLatch latch, Duration limit) {
    try {
      return latch.await(TimeUnit.MILLISECONDS.convert(limit), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }

  /** Waits for the thread's end even if the caller is interrupted, which it then stays. */
  static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
