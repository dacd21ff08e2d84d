package io.mzmysql.testkit;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A connection, to MySQL or to a mirror, with short ways to run SQL and read results as text. */
public sealed class Session implements AutoCloseable permits Mirror {
  /** URL options under which results show what MySQL holds, whatever the JVM's time zone. */
  public static final List<String> COMPARABLE =
      List.of(
          "tinyInt1isBit=false",
          "yearIsDateType=false",
          "connectionTimeZone=%2B00:00",
          "forceConnectionTimeZoneToSession=true");

  private final Connection connection;

  Session(Connection connection) {
    this.connection = connection;
  }

  /** Connects to MySQL with exactly this URL. */
  public static Session open(String url) throws SQLException {
    return new Session(new NonRegisteringDriver().connect(url, new Properties()));
  }

  /** An expected row for {@link #rows}: each value as its text. */
  public static List<@Nullable String> row(@Nullable Object... values) {
    return Arrays.stream(values).map(value -> Objects.toString(value, null)).toList();
  }

  public Connection connection() {
    return connection;
  }

  public void run(String... statements) throws SQLException {
    try (Statement statement = statement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Runs statements that each end with {@code ;} at the end of a line. Knows DELIMITER. */
  public void runScript(String script) throws SQLException {
    run(Script.split(script).toArray(String[]::new));
  }

  /** The rows of a query as text, with binary values in hexadecimal. */
  public List<List<@Nullable String>> rows(String sql) throws SQLException {
    try (Statement statement = statement();
        ResultSet result = statement.executeQuery(sql)) {
      return Result.read(result, Cell.exact(result.getMetaData())).rows();
    }
  }

  /** The first column of a query. */
  public List<@Nullable String> column(String sql) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    rows(sql).forEach(row -> values.add(row.get(0)));
    return values;
  }

  /** The first column of a query that gives exactly one row. */
  public @Nullable String value(String sql) throws SQLException {
    List<@Nullable String> values = column(sql);
    if (values.size() != 1) {
      throw new AssertionError("Expected one row, not " + values.size() + ", from " + sql);
    }
    return values.get(0);
  }

  /** {@link #value} as a whole number. */
  public long number(String sql) throws SQLException {
    return Long.parseLong(Objects.requireNonNull(value(sql), () -> "NULL from " + sql));
  }

  /** The sorted names of the current database's base tables, from the JDBC metadata. */
  public List<String> tables() throws SQLException {
    List<String> names = new ArrayList<>();

    try (ResultSet tables =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (tables.next()) {
        // On MariaDB 11, Connector/J finds sequences and versioned tables under no type.
        if (!tables.getString("TABLE_TYPE").contains("VIEW")) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names.stream().sorted().toList();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  Statement statement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }
}
