package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs small statements upstream and reads their results as text, with NULL as empty. */
public final class Queries {
  private Queries() {}

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public static List<List<String>> rows(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      ResultSet result = statement.executeQuery();
      int width = result.getMetaData().getColumnCount();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
          row.add(Objects.requireNonNullElse(result.getString(column), ""));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  public static List<String> row(Connection connection, String sql, String... parameters)
      throws SQLException {
    return rows(connection, sql, parameters).get(0);
  }

  /** A global status variable. */
  public static String status(Connection connection, String name) throws SQLException {
    return row(connection, "SHOW GLOBAL STATUS LIKE ?", name).get(1);
  }

  public static String value(Connection connection, String sql, String... parameters)
      throws SQLException {
    return row(connection, sql, parameters).get(0);
  }
}
