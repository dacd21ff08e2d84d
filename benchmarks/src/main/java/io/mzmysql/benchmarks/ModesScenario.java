package io.mzmysql.benchmarks;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The same work under each way of getting changes, on a new server of each kind. */
record ModesScenario(Sysbench workload, Tls tls, Path dataDir) {
  private static final int SINGLE_TRANSACTIONS = 5;

  static void run(Bench bench) throws IOException, SQLException {
    int transactions = bench.number(Setting.TRANSACTIONS);
    for (Tls tls : bench.tlsModes()) {
      Report.table(
          "Modes, " + tls,
          "Mode",
          "First copy, s",
          "Backlog of %,d row changes, s"
              .formatted(transactions * Sysbench.CHANGES_PER_TRANSACTION),
          "mz_sync after one transaction, ms");
      for (ServerKind kind : ServerKind.values()) {
        try (MySqlServer server = MySqlServer.start(kind, Bench.largeServer(kind))) {
          Path dataDir = Folders.absent(bench.folder("mirror"));
          new ModesScenario(Sysbench.load(bench.on(server)), tls, dataDir)
              .measure(kind, transactions);
        }
      }
    }
  }

  private void measure(ServerKind kind, int transactions) throws IOException, SQLException {
    double copy;
    try (Child mirror = open()) {
      copy = mirror.next().seconds() + mirror.sync().seconds();
      workload.check(mirror);
    }
    workload.write(transactions);
    try (Child mirror = open()) {
      double backlog = mirror.next().seconds() + mirror.sync().seconds();
      List<Double> syncs = new ArrayList<>();
      for (int i = 0; i < SINGLE_TRANSACTIONS; i++) {
        workload.write(1);
        syncs.add(mirror.sync().seconds() * 1000);
      }
      workload.check(mirror);
      Report.row(kind, copy, backlog, Report.median(syncs));
    }
  }

  private Child open() throws IOException {
    return workload.bench().openMirror(workload.database(), tls, "dataDir=" + dataDir);
  }
}
