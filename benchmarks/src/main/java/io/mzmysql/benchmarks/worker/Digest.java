package io.mzmysql.benchmarks.worker;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;

/** Reads every value of a result into one number, which does not depend on the order of rows. */
public final class Digest {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private Digest() {}

  public static long of(Connection connection, String sql, int timeoutSeconds) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(timeoutSeconds);
      return of(statement.executeQuery(sql));
    }
  }

  /** Reads the result and closes it. */
  static long of(ResultSet result) throws SQLException {
    try (result) {
      int columns = result.getMetaData().getColumnCount();
      long digest = 0;
      while (result.next()) {
        long row = 1;
        for (int column = 1; column <= columns; column++) {
          row = Long.rotateLeft((row + Objects.hashCode(result.getString(column))) * MIXER, 29);
        }
        digest += row;
      }
      return digest;
    }
  }
}
