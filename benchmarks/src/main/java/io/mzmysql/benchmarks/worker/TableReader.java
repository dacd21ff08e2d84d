package io.mzmysql.benchmarks.worker;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The limit for a copy: streams tables side by side, and decodes nothing. */
public final class TableReader {
  private TableReader() {}

  /** Takes the URL and the tables. Answers with the number of rows. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    List<FutureTask<Long>> readers = new ArrayList<>();
    for (String table : Arrays.asList(args).subList(1, args.length)) {
      FutureTask<Long> reader = new FutureTask<>(() -> countRows(args[0], table));
      readers.add(reader);
      new Thread(reader).start();
    }
    long rows = 0;
    for (FutureTask<Long> reader : readers) {
      rows += reader.get();
    }
    Measurement.since(start, rows).report();
  }

  private static long countRows(String url, String table) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.setFetchSize(Integer.MIN_VALUE);
      ResultSet result = statement.executeQuery("SELECT * FROM " + table);
      long rows = 0;
      while (result.next()) {
        rows++;
      }
      return rows;
    }
  }
}
