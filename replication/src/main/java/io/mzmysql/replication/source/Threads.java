package io.mzmysql.replication.source;

/** The source's own threads: daemons, named alike, and never interrupted. */
final class Threads {
  private Threads() {}

  static Thread start(String job, Runnable work) {
    Thread thread = new Thread(work, "mzmysql-" + job);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    thread.start();
    return thread;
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
