package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import io.mzmysql.benchmarks.worker.QueryWorker;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Copying, following and querying other kinds of data. The copy and the changes are set beside the
 * time that MySQL took to write them, and queries are unprepared.
 */
record ShapesScenario(Bench bench, Tls tls, Shape shape, Child mysql, Child mirror) {
  private static final String DATABASE = "bench_shape";
  private static final int MANY_CONNECTIONS = 32;
  private static final double SECONDS_PER_QUERY = 0.3;
  private static final Duration WARM_UP = Duration.ofSeconds(2);
  private static final int MOST_REPEATS = 20_000;

  static void run(Bench bench) throws IOException, SQLException {
    int size = bench.number(Setting.SIZE);
    try (Session mysql = bench.connect("")) {
      mysql.run(
          "CREATE DATABASE IF NOT EXISTS bench_numbers",
          "DROP TABLE IF EXISTS bench_numbers.n",
          "SET cte_max_recursion_depth = " + size,
          "CREATE TABLE bench_numbers.n (i INT PRIMARY KEY)",
          "INSERT INTO bench_numbers.n WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < %d) TABLE c"
              .formatted(size));
    }
    List<Shape> shapes = Shape.all(size);
    for (Tls tls : bench.tlsModes()) {
      Report.table(
          "Other shapes at size %,d, %s".formatted(size, tls),
          "Data",
          "Work",
          "MySQL, ms",
          "mzmysql, ms",
          "Speed");
      String idle = bench.mysqlUrl("", tls);
      try (Child mysql = Bench.peer(QueryWorker.class, idle);
          Child mirror = bench.withDriver(QueryWorker.class, idle)) {
        mysql.next();
        mirror.next();
        // Loads the driver's classes; start-up has a scenario of its own.
        mirror.ask("connect", bench.mirrorUrl("bench_numbers", tls, "linger=0s"));
        mirror.ask("query", "SELECT COUNT(*) FROM n", 0);
        mirror.ask("connect", idle);
        for (int number : bench.chosenOf(shapes.size())) {
          new ShapesScenario(bench, tls, shapes.get(number - 1), mysql, mirror).measure();
        }
      }
    }
  }

  private void measure() throws IOException, SQLException {
    String dataDir = "dataDir=" + Folders.absent(bench.folder("mirror"));
    try (Session admin = bench.connect("")) {
      admin.run(
          "DROP DATABASE IF EXISTS " + DATABASE,
          "CREATE DATABASE " + DATABASE + " COLLATE utf8mb4_0900_ai_ci");
    }
    String url = bench.mirrorUrl(DATABASE, tls, dataDir, "linger=0s");
    mysql.ask("connect", bench.mysqlUrl(DATABASE, tls));
    catchUp("First copy", write(shape.load()), url);
    stopMirror();
    catchUp("Changes", write(shape.changes()), url);
    for (String sql : shape.queries()) {
      query("`" + sql + "`", sql, 1);
      if (sql.contains("#")) {
        query("The same on " + MANY_CONNECTIONS + " connections", sql, MANY_CONNECTIONS);
      }
    }
    stopMirror();
  }

  private void stopMirror() throws IOException {
    mirror.ask("connect", bench.mysqlUrl("", tls));
  }

  private double write(String script) throws SQLException {
    try (Session writer = bench.connect(DATABASE)) {
      long start = System.nanoTime();
      writer.run(script);
      return (System.nanoTime() - start) / 1e9;
    }
  }

  private void catchUp(String work, double mysqlSeconds, String url) throws IOException {
    double seconds = mirror.ask("connect", url).seconds() + mirror.sync().seconds();
    String check = shape.queries().get(0);
    mirror.ask("query", check, 0).checked(mysql.ask("query", check, 0).answer(), check);
    report(work, mysqlSeconds, seconds);
  }

  private void query(String work, String sql, int connections) throws IOException {
    mysql.ask("repeat", sql, 1, 1);
    double once = mysql.ask("repeat", sql, 2, 1).seconds() / 2;
    int count =
        (int) Math.max(Math.max(3, connections), Math.min(MOST_REPEATS, SECONDS_PER_QUERY / once));
    Object[] command = {"repeat", sql, count, connections};
    warmUp(mysql, command);
    warmUp(mirror, command);
    Measurement expected = mysql.ask(command);
    Measurement actual = mirror.ask(command).checked(expected.answer(), sql);
    report(work, expected.seconds() / count, actual.seconds() / count);
  }

  /** Fills the caches, and gives the JIT compiler of either driver the same time. */
  private static void warmUp(Child contender, Object[] command) throws IOException {
    long start = System.nanoTime();
    do {
      contender.ask(command);
    } while (System.nanoTime() - start < WARM_UP.toNanos());
  }

  private void report(String work, double mysqlSeconds, double mirrorSeconds) {
    Report.row(
        shape.name(),
        work,
        mysqlSeconds * 1000,
        mirrorSeconds * 1000,
        Report.ratio(mysqlSeconds / mirrorSeconds));
  }
}
