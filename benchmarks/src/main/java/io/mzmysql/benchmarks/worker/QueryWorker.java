package io.mzmysql.benchmarks.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs the commands on its input over one JDBC connection, and reports each one's time. */
public final class QueryWorker {
  /** The time that is reported for a query that failed or timed out. */
  public static final long FAILED = -1;

  /** A statement with two parameters reads this many consecutive keys. */
  public static final int RANGE_LENGTH = 100;

  /** In place of a query, asks the JDBC metadata about the table whose name follows. */
  public static final String TABLE_METADATA = "getColumns and getPrimaryKeys of ";

  private QueryWorker() {}

  /** Takes the URL. A command is a verb and its arguments, separated by tabs. */
  public static void main(String[] args) throws IOException, SQLException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    String url = args[0];
    while (url != null) {
      url = serve(url, input);
    }
  }

  /** Serves one connection, and returns the URL of the next if a command asks to move on. */
  private static @Nullable String serve(String url, BufferedReader input)
      throws IOException, SQLException {
    long start = System.nanoTime();
    try (Connection connection = DriverManager.getConnection(url)) {
      Measurement.since(start, 0).report();
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        String[] command = line.split("\t", -1);
        if (command[0].equals("connect")) {
          return command[1];
        }
        obey(url, connection, command).report();
      }
    }
    return null;
  }

  private static Measurement obey(String url, Connection connection, String[] command)
      throws SQLException {
    return switch (command[0]) {
      case "execute" -> execute(connection, command[1]);
      case "query" -> query(connection, command[1], Integer.parseInt(command[2]));
      case "lookups" ->
          lookups(
              connection,
              command[1],
              Integer.parseInt(command[2]),
              Integer.parseInt(command[3]),
              Long.parseLong(command[4]));
      case "repeat" ->
          Repeats.run(url, command[1], Integer.parseInt(command[2]), Integer.parseInt(command[3]));
      case "heap" -> heapInUse();
      default -> throw new IllegalArgumentException("Unknown command " + command[0]);
    };
  }

  private static Measurement execute(Connection connection, String sql) throws SQLException {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    return Measurement.since(start, 0);
  }

  private static Measurement query(Connection connection, String sql, int timeoutSeconds) {
    long start = System.nanoTime();
    try {
      return Measurement.since(start, Digest.of(connection, sql, timeoutSeconds));
    } catch (SQLException e) {
      System.err.println(e.getMessage());
      return new Measurement(FAILED, 0);
    }
  }

  private static Measurement lookups(
      Connection connection, String sql, int count, int keys, long seed) throws SQLException {
    SplittableRandom random = new SplittableRandom(seed);
    boolean writes = sql.startsWith("UPDATE");
    boolean range = sql.indexOf('?') != sql.lastIndexOf('?');
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      long digest = 0;
      long start = System.nanoTime();
      for (int i = 0; i < count; i++) {
        int key = 1 + random.nextInt(keys);
        statement.setInt(1, key);
        if (range) {
          statement.setInt(2, key + RANGE_LENGTH - 1);
        }
        digest += writes ? statement.executeUpdate() : Digest.of(statement.executeQuery());
      }
      return Measurement.since(start, digest);
    }
  }

  private static Measurement heapInUse() {
    System.gc();
    return new Measurement(
        0, Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }
}
