package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Pace;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Updates random TPC-H rows at a steady rate, in the background, leaving all answers alone. */
final class WriteLoad {
  private final FutureTask<Double> writer;
  private volatile boolean stopped;

  WriteLoad(Bench bench, Tpch tpch) {
    writer = new FutureTask<>(() -> write(bench, tpch));
    Thread thread = new Thread(writer, "write-load");
    thread.setDaemon(true);
    thread.start();
  }

  /** Stops, and gives the transactions per second that were reached. */
  double stop() throws InterruptedException, ExecutionException {
    stopped = true;
    return writer.get();
  }

  private double write(Bench bench, Tpch tpch) throws SQLException {
    try (Session session = bench.connect(tpch.database())) {
      Pace pace = new Pace(bench.number(Setting.RATE));
      long start = System.nanoTime();
      long commits = 0;
      while (!stopped) {
        pace.awaitTurn();
        tpch.changeComment(session);
        commits++;
      }
      return commits * 1e9 / (System.nanoTime() - start);
    }
  }
}
