package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Digest;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Tables and transactions shaped like those of sysbench's oltp_write_only, with uniform keys. */
record Sysbench(Bench bench, String database, int rowsPerTable) {
  static final List<String> TABLES = List.of("sbtest1", "sbtest2", "sbtest3", "sbtest4");
  static final int CHANGES_PER_TRANSACTION = 4;

  private static final int TRANSACTIONS_PER_ROUND_TRIP = 50;

  static Sysbench load(Bench bench) throws SQLException {
    int rows = bench.number(Setting.ROWS);
    Sysbench workload = new Sysbench(bench, "bench_sysbench_" + rows, rows);
    Loader.ensure(bench, workload.database, workload::fill);
    return workload;
  }

  long rows() {
    return (long) rowsPerTable * TABLES.size();
  }

  /** Commits transactions that each update an indexed and a plain column, delete and insert. */
  void write(int transactions) throws SQLException {
    SplittableRandom random = new SplittableRandom();
    StringBuilder sql = new StringBuilder();
    try (Session session = bench.connect(database)) {
      for (int done = 1; done <= transactions; done++) {
        int replaced = key(random);
        sql.append(
            """
            BEGIN; UPDATE %s SET k = k + 1 WHERE id = %d; UPDATE %s SET c = '%s' WHERE id = %d;
            DELETE FROM %6$s WHERE id = %7$d; INSERT INTO %6$s VALUES (%8$s); COMMIT;"""
                .formatted(
                    table(random),
                    key(random),
                    table(random),
                    digits(random, 10),
                    key(random),
                    table(random),
                    replaced,
                    row(random, replaced)));
        if (done % TRANSACTIONS_PER_ROUND_TRIP == 0 || done == transactions) {
          session.run(sql.toString());
          sql.setLength(0);
        }
      }
    }
  }

  /** Fails unless the mirror's rows, read by key and through the index, are MySQL's. */
  void check(Child mirror) throws IOException, SQLException {
    try (Session mysql = bench.connect(database)) {
      for (String table : TABLES) {
        for (String sql :
            List.of(
                "SELECT COUNT(*), SUM(CRC32(CONCAT(id, '/', k, c, pad))) FROM " + table,
                "SELECT * FROM " + table + " WHERE k BETWEEN 100 AND 1100")) {
          mirror.ask("query", sql, 0).checked(Digest.of(mysql.connection(), sql, 0), sql);
        }
      }
    }
  }

  private void fill(Session session) throws SQLException {
    SplittableRandom random = new SplittableRandom(1);
    for (String table : TABLES) {
      session.run(
          "CREATE TABLE %s (id INT PRIMARY KEY, k INT NOT NULL, c CHAR(120) NOT NULL, pad CHAR(60) NOT NULL)"
              .formatted(table));
      Loader.insert(
          session,
          table,
          IntStream.rangeClosed(1, rowsPerTable).mapToObj(id -> row(random, id)).iterator());
      session.run("CREATE INDEX k ON " + table + " (k)", "ANALYZE TABLE " + table);
    }
  }

  private String row(SplittableRandom random, int id) {
    return id + "," + key(random) + ",'" + digits(random, 10) + "','" + digits(random, 5) + "'";
  }

  private int key(SplittableRandom random) {
    return 1 + random.nextInt(rowsPerTable);
  }

  private static String table(SplittableRandom random) {
    return TABLES.get(random.nextInt(TABLES.size()));
  }

  /** Groups of eleven random digits, joined by hyphens. */
  private static String digits(SplittableRandom random, int groups) {
    char[] text = new char[12 * groups - 1];
    for (int i = 0; i < text.length; i++) {
      text[i] = i % 12 == 11 ? '-' : (char) ('0' + random.nextInt(10));
    }
    return new String(text);
  }
}
