package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import io.mzmysql.benchmarks.worker.QueryWorker;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Prepared statements that read a few rows by random keys, beside Connector/J on loopback. */
record LookupScenario(Sysbench workload, Child mysql, Child mirror) {
  private static final int WARM_UP_ROUNDS = 2;
  private static final int WRITES_BETWEEN_ROUNDS = 100;

  static void run(Bench bench) throws IOException, SQLException {
    Sysbench workload = Sysbench.load(bench);
    int count = bench.number(Setting.LOOKUPS);
    for (Tls tls : bench.tlsModes()) {
      try (Child mysql = Bench.peer(QueryWorker.class, bench.mysqlUrl(workload.database(), tls));
          Child mirror = bench.openMirror(workload.database(), tls)) {
        mysql.next();
        mirror.next();
        Report.table(
            "Prepared lookups, " + tls, "Statement", "Connector/J, us", "mzmysql, us", "Speed");
        LookupScenario scenario = new LookupScenario(workload, mysql, mirror);
        scenario.time("By primary key", "SELECT c FROM sbtest1 WHERE id = ?", count);
        scenario.time("By secondary index", "SELECT id, c FROM sbtest1 WHERE k = ?", count);
        scenario.time(
            "Range of " + QueryWorker.RANGE_LENGTH + " keys",
            "SELECT c FROM sbtest1 WHERE id BETWEEN ? AND ?",
            Math.max(1, count / 5));
      }
    }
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
