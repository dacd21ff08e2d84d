package io.mzmysql.dropin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs in a child JVM. Connects to each URL that it is given, runs each line of its input on all of
 * them, and answers for each with the number of rows and the last row.
 */
final class SqlConsole {
  static final String ANSWER = "answer ";

  private SqlConsole() {}

  public static void main(String[] urls) throws IOException, SQLException {
    List<Connection> connections = new ArrayList<>();
    for (String url : urls) {
      connections.add(DriverManager.getConnection(url));
    }
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String sql = input.readLine(); sql != null; sql = input.readLine()) {
      for (Connection connection : connections) {
        System.out.println(ANSWER + answer(connection, sql));
      }
    }
    for (Connection connection : connections) {
      connection.close();
    }
  }

  static String answer(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? summary(statement.getResultSet()) : "done";
    }
  }

  private static String summary(ResultSet result) throws SQLException {
    String[] row = new String[result.getMetaData().getColumnCount()];
    long rows = 0;
    for (; result.next(); rows++) {
      for (int i = 0; i < row.length; i++) {
        row[i] = result.getString(i + 1);
      }
    }
    return rows + " " + String.join(" ", row);
  }
}
