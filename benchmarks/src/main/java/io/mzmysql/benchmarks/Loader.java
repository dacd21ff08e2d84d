package io.mzmysql.benchmarks;

import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.StringJoiner;

/** Fills a database, unless an earlier run left it filled for the same size. */
final class Loader {
  private static final int ROWS_PER_INSERT = 2000;

  interface Fill {
    void into(Session database) throws SQLException;
  }

  private Loader() {}

  static void ensure(Bench bench, String database, Fill fill) throws SQLException {
    try (Session session = bench.connect("")) {
      session.run(
          "SET sql_log_bin = 0", // Nothing follows the binlog yet.
          "CREATE DATABASE IF NOT EXISTS bench",
          "CREATE TABLE IF NOT EXISTS bench.loaded (name VARCHAR(64) PRIMARY KEY)");
      if (session.column("SELECT name FROM bench.loaded").contains(database)) {
        return;
      }
      System.err.println("Loading " + database);
      session.run(
          "DROP DATABASE IF EXISTS " + database,
          "CREATE DATABASE " + database + " CHARACTER SET utf8mb4",
          "USE " + database);
      fill.into(session);
      session.run("INSERT INTO bench.loaded VALUES ('" + database + "')");
    }
  }

  /** Inserts rows, each given as its comma-separated literals. */
  static void insert(Session session, String table, Iterator<String> rows) throws SQLException {
    while (rows.hasNext()) {
      StringJoiner sql = new StringJoiner("),(", "INSERT INTO " + table + " VALUES (", ")");
      for (int i = 0; i < ROWS_PER_INSERT && rows.hasNext(); i++) {
        sql.add(rows.next());
      }
      session.run(sql.toString());
    }
  }
}
