package io.mzmysql.benchmarks.worker;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Connects, runs one query and disconnects, twice. */
public final class FirstRowWorker {
  private FirstRowWorker() {}

  /** Takes the URL and the query. */
  public static void main(String[] args) throws SQLException {
    for (int time = 0; time < 2; time++) {
      long start = System.nanoTime();
      try (Connection connection = DriverManager.getConnection(args[0])) {
        Measurement.since(start, Digest.of(connection, args[1], 0)).report();
      }
    }
  }
}
