package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.LatencyWorker;
import io.mzmysql.testkit.MySqlServer;
import java.io.IOException;
import java.sql.SQLException;

/** The time from commit until visible, beside MySQL's own replica, on servers of its own. */
final class LatencyScenario {
  private static final String DATABASE = "bench_latency";
  private static final int SECONDS = 10;

  private LatencyScenario() {}

  static void run(Bench bench) throws IOException, SQLException {
    for (Tls tls : bench.tlsModes()) {
      Report.table(
          "Commit to visible at %,d transactions/s, %s".formatted(bench.number(Setting.RATE), tls),
          "Contender",
          "Median, ms",
          "p99, ms",
          "Longest, ms");
      try (MySqlServer source = MySqlServer.start()) {
        source.run(
            "CREATE DATABASE " + DATABASE,
            "CREATE TABLE " + DATABASE + ".counter (id INT PRIMARY KEY, n BIGINT NOT NULL)",
            "INSERT INTO " + DATABASE + ".counter VALUES (1, 0)");
        String writer = Bench.mysqlUrl(source, DATABASE, tls);
        if (bench.timesPeers()) {
          try (MySqlServer replica = source.startReplica()) {
            int encrypted = tls == Tls.ON ? 1 : 0;
            replica.run(
                "STOP REPLICA",
                "CHANGE REPLICATION SOURCE TO SOURCE_SSL = " + encrypted,
                "START REPLICA");
            replica.awaitCaughtUpWith(source);
            measure(bench, "MySQL's replica", writer, Bench.mysqlUrl(replica, DATABASE, tls));
          }
        }
        measure(bench, "mzmysql", writer, bench.mirrorUrl(source, DATABASE, tls));
      }
    }
  }

  private static void measure(Bench bench, String contender, String writer, String reader)
      throws IOException {
    int timed = SECONDS * bench.number(Setting.RATE);
    try (Child child =
        bench.withDriver(
            LatencyWorker.class,
            writer,
            reader,
            bench.text(Setting.RATE),
            Integer.toString(timed))) {
      double median = child.next().checked(2L * timed, contender).seconds();
      Report.row(
          contender, median * 1000, child.next().seconds() * 1000, child.next().seconds() * 1000);
    }
  }
}
