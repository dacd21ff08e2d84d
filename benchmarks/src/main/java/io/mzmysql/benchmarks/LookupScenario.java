package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import io.mzmysql.benchmarks.worker.QueryWorker;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Prepared statements that read a few rows by random keys, beside Connector/J on loopback. */
record LookupScenario(Sysbench workload, Child mysql, Child mirror) {
  private static final String BY_KEY = "SELECT c FROM sbtest1 WHERE id = ?";
  private static final int WARM_UP_ROUNDS = 2;
  private static final int WRITES_BETWEEN_ROUNDS = 100;

  private interface Rows {
    void time(LookupScenario scenario, int count) throws IOException, SQLException;
  }

  static void run(Bench bench) throws IOException, SQLException {
    table(bench, "Prepared lookups", LookupScenario::lookups);
  }

  /** Both sides get the same options of Connector/J's, so their writes are sent alike. */
  static void passthrough(Bench bench) throws IOException, SQLException {
    table(
        bench,
        "With passthrough",
        LookupScenario::lookupAndWrite,
        "passthrough=true",
        "useServerPrepStmts=true",
        "cachePrepStmts=true");
  }

  private static void table(Bench bench, String title, Rows rows, String... options)
      throws IOException, SQLException {
    Sysbench workload = Sysbench.load(bench);
    for (Tls tls : bench.tlsModes()) {
      try (Child mysql = Bench.peer(QueryWorker.class, bench.mysqlUrl(workload.database(), tls));
          Child mirror = bench.openMirror(workload.database(), tls, options)) {
        mysql.next();
        mirror.next();
        Report.table(title + ", " + tls, "Statement", "Connector/J, us", "mzmysql, us", "Speed");
        rows.time(new LookupScenario(workload, mysql, mirror), bench.number(Setting.LOOKUPS));
      }
    }
  }

  private void lookups(int count) throws IOException, SQLException {
    time("By primary key", BY_KEY, count);
    time("By secondary index", "SELECT id, c FROM sbtest1 WHERE k = ?", count);
    time(
        "Range of " + QueryWorker.RANGE_LENGTH + " keys",
        "SELECT c FROM sbtest1 WHERE id BETWEEN ? AND ?",
        Math.max(1, count / 5));
  }

  private void lookupAndWrite(int count) throws IOException, SQLException {
    time("Lookup by primary key", BY_KEY, count);
    time(
        "Update by primary key",
        "UPDATE sbtest1 SET k = k + 1 WHERE id = ?",
        Math.max(1, count / 5));
  }

  private void time(String name, String sql, int count) throws IOException, SQLException {
    List<Double> remote = new ArrayList<>();
    List<Double> local = new ArrayList<>();
    for (int round = -WARM_UP_ROUNDS; round < workload.bench().number(Setting.ROUNDS); round++) {
      workload.write(WRITES_BETWEEN_ROUNDS);
      mirror.sync();
      Object[] command = {"lookups", sql, count, workload.rowsPerTable(), round};
      Measurement expected = mysql.ask(command);
      Measurement actual = mirror.ask(command).checked(expected.answer(), sql);
      if (round >= 0) {
        remote.add(expected.seconds() * 1e6 / count);
        local.add(actual.seconds() * 1e6 / count);
      }
    }
    double remoteMicros = Report.median(remote);
    double localMicros = Report.median(local);
    Report.row(name, remoteMicros, localMicros, Report.ratio(remoteMicros / localMicros));
  }
}
