package io.mzmysql.benchmarks;

import io.mzmysql.testkit.MySqlServer;
import java.io.IOException;
import java.sql.SQLException;

/** Beside MySQL's own replica, which is filled by bulk inserts as from a dump, then follows. */
final class ReplicaScenario {
  private ReplicaScenario() {}

  static void run(Bench bench) throws IOException, SQLException {
    if (!(bench.server() instanceof MySqlServer source)) {
      throw new IllegalArgumentException(
          "The replica scenario starts its own servers; leave out port=");
    }
    Sysbench workload = Sysbench.load(bench);
    int transactions = bench.number(Setting.TRANSACTIONS);
    String dataDir = "dataDir=" + Folders.absent(bench.folder("mirror"));
    Report.table(
        "Beside MySQL's replica, " + Tls.OFF, "Work", "Rows", "Replica, s", "mzmysql, s", "Speed");
    try (MySqlServer replica = MySqlServer.start(Bench.LARGE_SERVER)) {
      long start = System.nanoTime();
      Sysbench.load(bench.on(replica));
      compare("First copy", workload.rows(), (System.nanoTime() - start) / 1e9, workload, dataDir);
      workload.write(transactions);
      long changes = (long) transactions * Sysbench.CHANGES_PER_TRANSACTION;
      compare("Backlog", changes, catchUp(replica, source), workload, dataDir);
    }
  }

  private static double catchUp(MySqlServer replica, MySqlServer source) throws SQLException {
    long start = System.nanoTime();
    replica.follow(source);
    replica.awaitCaughtUpWith(source);
    double seconds = (System.nanoTime() - start) / 1e9;
    replica.run("STOP REPLICA");
    return seconds;
  }

  private static void compare(
      String work, long rows, double replicaSeconds, Sysbench workload, String dataDir)
      throws IOException, SQLException {
    try (Child mirror = workload.bench().openMirror(workload.database(), Tls.OFF, dataDir)) {
      double seconds = mirror.next().seconds() + mirror.sync().seconds();
      workload.check(mirror);
      Report.row(
          work, (double) rows, replicaSeconds, seconds, Report.ratio(replicaSeconds / seconds));
    }
  }
}
