package io.mzmysql.replication.copy;

import io.mzmysql.store.StoreException;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Runs the copy's tasks on threads that exist only while there is work, and retries them. */
final class Workers implements AutoCloseable {
  static final int READERS = Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

  private static final int MAX_RETRIES = 8;
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long MAX_PAUSE_MILLIS = 30_000;

  interface Task {
    void run() throws SQLException, InterruptedException;
  }

  private final ScheduledThreadPoolExecutor readers = pool("mzmysql-copy", READERS);

  /** Definitions do not queue behind rows. */
  private final ScheduledThreadPoolExecutor planners = pool("mzmysql-describe", READERS);

  private final AtomicInteger reads = new AtomicInteger();
  private final Consumer<Exception> onFatal;

  Workers(Consumer<Exception> onFatal) {
    this.onFatal = onFatal;
  }

  private static ScheduledThreadPoolExecutor pool(String name, int threads) {
    var pool =
        new ScheduledThreadPoolExecutor(
            threads,
            task -> {
              Thread thread = new Thread(task, name);
              thread.setDaemon(true);
              return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    pool.setKeepAliveTime(10, TimeUnit.SECONDS);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Reads rows. The second parameter gets the error that retries did not get past. */
  void read(Task task, Consumer<Exception> onFailure) {
    reads.incrementAndGet();
    Task counted =
        () -> {
          task.run();
          reads.decrementAndGet();
        };
    submit(readers, counted, onFailure.andThen(e -> reads.decrementAndGet()), 0);
  }

  boolean hasIdleReader() {
    return reads.get() < READERS;
  }

  /** Reads names or definitions. Nothing can go on without them, so a failure ends the stream. */
  void plan(Task task) {
    submit(planners, task, onFatal, 0);
  }

  void later(long millis, Runnable action) {
    schedule(planners, () -> plan(action::run), millis);
  }

  /** The pause after so many failures in a row. */
  static long pauseMillis(int failures) {
    return failures == 0
        ? 0
        : Math.min(MAX_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, 20));
  }

  private void submit(
      ScheduledExecutorService pool, Task task, Consumer<Exception> onFailure, int failures) {
    schedule(pool, () -> run(pool, task, onFailure, failures), pauseMillis(failures));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left for the future to report.
  private void schedule(ScheduledExecutorService pool, Runnable work, long millis) {
    Runnable reported =
        () -> {
          try {
            work.run();
          } catch (RuntimeException | Error e) {
            onFatal.accept(new ExecutionException(e));
          }
        };
    pool.schedule(reported, millis, TimeUnit.MILLISECONDS);
  }

  private void run(
      ScheduledExecutorService pool, Task task, Consumer<Exception> onFailure, int failures) {
    try {
      task.run();
    } catch (InterruptedException | CancellationException stopped) {
      Thread.currentThread().interrupt();
    } catch (SQLException e) {
      if (pool.isShutdown()) {
        return;
      }
      if (CopyErrors.mayPass(e) && failures < MAX_RETRIES) {
        submit(pool, task, onFailure, failures + 1);
      } else {
        onFailure.accept(e);
      }
    } catch (StoreException e) {
      onFatal.accept(e);
    } catch (RuntimeException e) {
      onFailure.accept(e);
    } catch (OutOfMemoryError e) {
      onFailure.accept(CopyErrors.outOfMemory());
    }
  }

  /** Interrupts the tasks; those that wait for MySQL end when their connections are cut. */
  void stop() {
    readers.shutdownNow();
    planners.shutdownNow();
  }

  @Override
  public void close() {
    try {
      readers.awaitTermination(10, TimeUnit.SECONDS);
      planners.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
