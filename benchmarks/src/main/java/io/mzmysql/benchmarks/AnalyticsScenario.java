package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import io.mzmysql.benchmarks.worker.QueryWorker;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Analytic queries on the TPC-H tables, beside MySQL with the same indexes and a warm cache. */
record AnalyticsScenario(Bench bench, Tpch tpch, Session writer, Child mysql, Child mirror) {
  static final List<String> DASHBOARDS =
      List.of(
          "SELECT COUNT(*), SUM(l_extendedprice) FROM lineitem",
          "SELECT l_shipmode, COUNT(*), AVG(l_quantity) FROM lineitem GROUP BY l_shipmode",
          "SELECT YEAR(l_shipdate) y, MONTH(l_shipdate) m, SUM(l_extendedprice * (1 - l_discount))"
              + " FROM lineitem WHERE l_returnflag = 'N' GROUP BY y, m ORDER BY y, m",
          "SELECT l_suppkey, SUM(l_extendedprice) s FROM lineitem WHERE l_shipdate >= '1997-01-01'"
              + " GROUP BY l_suppkey ORDER BY s DESC, l_suppkey LIMIT 10",
          "SELECT l_linestatus, COUNT(DISTINCT l_partkey) FROM lineitem WHERE l_quantity > 25"
              + " GROUP BY l_linestatus",
          "SELECT l_orderkey, l_linenumber, l_extendedprice FROM lineitem"
              + " ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber LIMIT 20",
          "SELECT o_orderpriority, SUM(o_orderstatus = 'F'), MAX(o_totalprice) FROM orders"
              + " WHERE o_comment LIKE '%express%' GROUP BY o_orderpriority",
          "SELECT DATE_FORMAT(o_orderdate, '%Y-%m') m, COUNT(*), AVG(o_totalprice) FROM orders GROUP BY m");

  private static final Duration WARM_UP = Duration.ofSeconds(10);

  /** Median milliseconds. NaN stands for a query that failed or timed out. */
  private record Times(double mysql, double mirror) {}

  static void run(Bench bench, String title, List<String> queries, boolean alsoUnderWrites)
      throws IOException, SQLException, InterruptedException, ExecutionException {
    Tpch tpch = Tpch.load(bench);
    for (Tls tls : bench.tlsModes()) {
      try (Session writer = bench.connect(tpch.database());
          Child mysql = Bench.peer(QueryWorker.class, bench.mysqlUrl(tpch.database(), tls));
          Child mirror = bench.openMirror(tpch.database(), tls)) {
        mysql.next();
        mirror.next();
        AnalyticsScenario scenario = new AnalyticsScenario(bench, tpch, writer, mysql, mirror);
        String heading = "%s at scale %s, %s".formatted(title, tpch.scale(), tls);
        scenario.warmUp(queries);
        List<Double> idle = scenario.idle(heading, queries);
        if (alsoUnderWrites) {
          scenario.underWrites(heading, queries, idle);
        }
      }
    }
  }

  /** Lets the JIT compiler finish, or the idle times would flatter those under writes. */
  private void warmUp(List<String> queries) throws IOException {
    mirror.sync();
    long start = System.nanoTime();
    do {
      for (int number : bench.chosenOf(queries.size())) {
        mirror.ask("query", queries.get(number - 1), bench.number(Setting.TIMEOUT));
      }
    } while (System.nanoTime() - start < WARM_UP.toNanos());
  }

  /** Gives the mirror's times. */
  private List<Double> idle(String heading, List<String> queries) throws IOException, SQLException {
    Report.table(heading, "Query", "MySQL, ms", "mzmysql, ms", "Speed");
    List<Double> mirrorTimes = new ArrayList<>();
    List<Double> speeds = new ArrayList<>();
    for (int number : bench.chosenOf(queries.size())) {
      Times times = time(queries.get(number - 1));
      mirrorTimes.add(times.mirror);
      speeds.add(times.mysql / times.mirror);
      Report.row("Q" + number, times.mysql, times.mirror, Report.ratio(times.mysql / times.mirror));
    }
    Report.row("Geometric mean", "", "", Report.ratio(Report.geometricMean(speeds)));
    return mirrorTimes;
  }

  private void underWrites(String heading, List<String> queries, List<Double> idle)
      throws IOException, SQLException, InterruptedException, ExecutionException {
    Report.table(
        heading + ", under writes", "Query", "MySQL, ms", "mzmysql, ms", "Of its idle speed");
    setLogThreads("OFF");
    WriteLoad load = new WriteLoad(bench, tpch);
    List<Double> shares = new ArrayList<>();
    for (int number : bench.chosenOf(queries.size())) {
      Times times = time(queries.get(number - 1));
      double share = idle.get(shares.size()) / times.mirror;
      shares.add(share);
      Report.row("Q" + number, times.mysql, times.mirror, Report.ratio(share));
    }
    Report.row("Geometric mean", "", "", Report.ratio(Report.geometricMean(shares)));
    System.out.printf("%nThe writer reached %,.0f transactions/s.%n", load.stop());
    setLogThreads("DEFAULT");
  }

  /** They spin while commits come, which takes most of a core from both contenders. */
  private void setLogThreads(String value) throws SQLException {
    if (bench.text(Setting.PORT).isEmpty()) {
      writer.run("SET GLOBAL innodb_log_writer_threads = " + value);
    }
  }

  /** Round 0 warms both up. With no peers to time, MySQL runs only the last round, as a check. */
  private Times time(String sql) throws IOException, SQLException {
    List<Double> remote = new ArrayList<>();
    List<Double> local = new ArrayList<>();
    Object[] command = {"query", sql, bench.number(Setting.TIMEOUT)};
    int rounds = bench.number(Setting.ROUNDS);
    for (int round = 0; round <= rounds && !local.contains(Double.NaN); round++) {
      tpch.changeAnswers(writer);
      mirror.sync();
      Measurement actual = mirror.ask(command);
      note(actual, round, local);
      if (bench.timesPeers() || round == rounds) {
        Measurement expected = mysql.ask(command);
        note(expected, round, remote);
        if (actual.nanos() != QueryWorker.FAILED && expected.nanos() != QueryWorker.FAILED) {
          actual.checked(expected.answer(), sql);
        }
      }
    }
    return new Times(Report.median(remote), Report.median(local));
  }

  private static void note(Measurement measurement, int round, List<Double> millis) {
    if (measurement.nanos() == QueryWorker.FAILED) {
      millis.add(Double.NaN);
    } else if (round > 0) {
      millis.add(measurement.seconds() * 1000);
    }
  }
}
