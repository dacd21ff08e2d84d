package io.mzmysql.benchmarks.worker;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs an unprepared statement many times, shared among connections that each have a thread. */
final class Repeats {
  private static final int MOST_KEYS = 400;

  /** Makes every text a new one, so that no cache of statements serves it. */
  private static final AtomicInteger SERIAL = new AtomicInteger();

  private Repeats() {}

  static Measurement run(String url, String sql, int count, int connections) throws SQLException {
    List<Connection> open = new ArrayList<>();
    try {
      while (open.size() < connections) {
        open.add(DriverManager.getConnection(url));
        Digest.of(open.get(open.size() - 1), "SELECT 1", 0);
      }
      AtomicInteger left = new AtomicInteger(count);
      long start = System.nanoTime();
      List<CompletableFuture<Long>> digests =
          open.stream()
              .map(
                  each ->
                      CompletableFuture.supplyAsync(
                          () -> work(each, sql, left), task -> new Thread(task).start()))
              .toList();
      long digest = digests.stream().mapToLong(CompletableFuture::join).sum();
      return Measurement.since(start, digest);
    } finally {
      for (Connection connection : open) {
        connection.close();
      }
    }
  }

  private static long work(Connection connection, String sql, AtomicInteger left) {
    long digest = 0;
    try {
      for (int i = left.getAndDecrement(); i > 0; i = left.getAndDecrement()) {
        if (sql.startsWith(QueryWorker.TABLE_METADATA)) {
          digest += describe(connection, sql.substring(QueryWorker.TABLE_METADATA.length()));
        } else {
          String text = sql.replace("#", Integer.toString(1 + i % MOST_KEYS));
          String unique =
              sql.contains("#") ? " LIMIT " + (MOST_KEYS + SERIAL.incrementAndGet()) : "";
          digest += Digest.of(connection, text + unique, 0);
        }
      }
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
    return digest;
  }

  private static long describe(Connection connection, String table) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String catalog = connection.getCatalog();
    long digest = 0;
    for (ResultSet names :
        List.of(
            metadata.getColumns(catalog, null, table, "%"),
            metadata.getPrimaryKeys(catalog, null, table))) {
      try (names) {
        while (names.next()) {
          digest += String.valueOf(names.getString("COLUMN_NAME")).hashCode();
        }
      }
    }
    return digest;
  }
}
