package io.mzmysql.mirror;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Connections that repeat a step on MySQL until they are closed. */
final class Writers implements AutoCloseable {
  /** One unit of work. A deadlock's victim is not counted. */
  interface Step {
    void run(Session mysql, Random random) throws SQLException;
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> running = new ArrayList<>();
  private final AtomicLong steps = new AtomicLong();
  private volatile boolean closed;

  Writers(TestDatabase db, int connections, long seed, Step step) throws SQLException {
    Random seeds = new Random(seed);
    for (int i = 0; i < connections; i++) {
      Session mysql = db.server().connect(db.name());
      Random random = new Random(seeds.nextLong());
      running.add(threads.submit(() -> repeat(step, mysql, random)));
    }
  }

  private Void repeat(Step step, Session mysql, Random random) throws SQLException {
    try (mysql) {
      while (!closed) {
        try {
          step.run(mysql, random);
          steps.incrementAndGet();
        } catch (SQLTransactionRollbackException e) {
          mysql.run("ROLLBACK");
        }
      }
    }
    return null;
  }

  long steps() {
    return steps.get();
  }

  void awaitMoreSteps(int count) {
    long wanted = steps() + count;
    Await.until(
        count + " more writes",
        () -> steps() >= wanted || running.stream().anyMatch(Future::isDone));
  }

  /** Waits for the steps under way, and reports any writer's failure. */
  @Override
  public void close() throws ExecutionException {
    closed = true;
    threads.shutdown();
    try {
      for (Future<?> writer : running) {
        writer.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
