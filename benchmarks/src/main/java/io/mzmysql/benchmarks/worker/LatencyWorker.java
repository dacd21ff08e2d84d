package io.mzmysql.benchmarks.worker;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/**
 * Counts up in one row of MySQL while polling a copy of that row. A commit's latency runs from the
 * moment it is sent until a poll returns it.
 */
public final class LatencyWorker {
  private static final long POLL_NANOS = 100_000;

  private LatencyWorker() {}

  /**
   * Takes the writer's URL, the reader's URL, commits per second, and how many commits to time
   * after as many to warm up. Reports the median, the 99th percentile and the longest.
   */
  public static void main(String[] args)
      throws SQLException, InterruptedException, ExecutionException {
    int timed = Integer.parseInt(args[3]);
    int commits = 2 * timed;
    try (Connection writer = DriverManager.getConnection(args[0]);
        Connection reader = DriverManager.getConnection(args[1]);
        PreparedStatement poll = reader.prepareStatement("SELECT n FROM counter WHERE id = 1")) {
      long base = read(poll);
      FutureTask<long[]> watcher = new FutureTask<>(() -> watch(poll, base, commits));
      Thread thread = new Thread(watcher);
      thread.setDaemon(true);
      thread.start();
      long[] sent = write(writer, new Pace(Integer.parseInt(args[2])), commits);
      long[] seen = watcher.get();
      long[] latencies = new long[timed];
      Arrays.setAll(latencies, i -> seen[timed + i] - sent[timed + i]);
      Arrays.sort(latencies);
      for (int percentile : new int[] {50, 99, 100}) {
        new Measurement(latencies[(timed - 1) * percentile / 100], read(poll) - base).report();
      }
    }
  }

  private static long[] write(Connection writer, Pace pace, int commits) throws SQLException {
    long[] sent = new long[commits];
    try (var update = writer.prepareStatement("UPDATE counter SET n = n + 1 WHERE id = 1")) {
      for (int i = 0; i < commits; i++) {
        pace.awaitTurn();
        sent[i] = System.nanoTime();
        update.executeUpdate();
      }
    }
    return sent;
  }

  private static long[] watch(PreparedStatement poll, long base, int commits) throws SQLException {
    long[] seen = new long[commits];
    int known = 0;
    while (known < commits) {
      int visible = (int) (read(poll) - base);
      Arrays.fill(seen, known, visible, System.nanoTime());
      known = visible;
      LockSupport.parkNanos(POLL_NANOS);
    }
    return seen;
  }

  private static long read(PreparedStatement poll) throws SQLException {
    try (ResultSet result = poll.executeQuery()) {
      result.next();
      return result.getLong(1);
    }
  }
}
