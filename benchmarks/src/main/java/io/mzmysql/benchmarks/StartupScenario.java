package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Digest;
import io.mzmysql.benchmarks.worker.FirstRowWorker;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Sakila;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The time from launching a JVM to its first row of Sakila, with nothing copied beforehand. */
final class StartupScenario {
  private static final String QUERY = "SELECT title FROM film WHERE film_id = 1";

  private StartupScenario() {}

  static void run(Bench bench) throws IOException, SQLException {
    String database = Sakila.database();
    MySqlServer server = MySqlServer.shared();
    long expected;
    try (Session mysql = server.connect(database)) {
      expected = Digest.of(mysql.connection(), QUERY, 0);
    }
    for (Tls tls : bench.tlsModes()) {
      Report.table(
          "To the first row of Sakila, " + tls, "Contender", "New JVM, s", "Again in that JVM, s");
      if (bench.timesPeers()) {
        measure(bench, "Connector/J", Bench.mysqlUrl(server, database, tls), expected);
      }
      measure(bench, "mzmysql", bench.mirrorUrl(server, database, tls), expected);
    }
  }

  private static void measure(Bench bench, String contender, String url, long expected)
      throws IOException {
    List<Double> first = new ArrayList<>();
    List<Double> second = new ArrayList<>();
    for (int round = 0; round < bench.number(Setting.ROUNDS); round++) {
      long launch = System.nanoTime();
      try (Child child = bench.withDriver(FirstRowWorker.class, url, QUERY)) {
        child.next().checked(expected, contender);
        first.add((System.nanoTime() - launch) / 1e9);
        second.add(child.next().checked(expected, contender).seconds());
      }
    }
    Report.row(contender, Report.median(first), Report.median(second));
  }
}
