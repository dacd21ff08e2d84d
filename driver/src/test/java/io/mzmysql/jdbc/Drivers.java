package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;

/** Connector/J and the mirror under the same options. Closing fails if they ever differed. */
final class Drivers implements AutoCloseable {
  /** Something that an application does with a JDBC object. */
  interface Use<T> {
    Object on(T target) throws Exception;
  }

  final Connection mysql;
  final Connection mirror;
  private final List<String> differences = new ArrayList<>();

  Drivers(TestDatabase db, String... options) throws SQLException {
    db.mirror();
    mysql = DriverManager.getConnection(db.server().url(db.name(), options));
    mirror = Mirror.open(db.server().mirrorUrl(db.name(), options)).sync().connection();
  }

  void compare(String what, Use<Connection> use) {
    compare(what, mysql, mirror, use);
  }

  <T> void compare(String what, T ofMysql, T ofMirror, Use<T> use) {
    String expected = outcome(() -> use.on(ofMysql));
    String actual = outcome(() -> use.on(ofMirror));
    // Where Connector/J lets an unchecked exception escape, any SQLException will do.
    if (!expected.equals(actual) && !(expected.equals("unchecked") && actual.startsWith("error"))) {
      differences.add("%s: Connector/J %s, mirror %s".formatted(what, expected, actual));
    }
  }

  /** Runs each statement on both, and compares its rows or its error. */
  void compareStatements(String... statements) {
    for (String sql : statements) {
      compare(sql, connection -> run(connection, sql));
    }
  }

  static Object run(Connection connection, String sql) throws Exception {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? rows(statement.getResultSet()) : statement.getUpdateCount();
    }
  }

  static List<String> rows(ResultSet rows) throws Exception {
    List<String> values = new ArrayList<>();
    while (rows.next()) {
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        values.add(show(rows.getObject(i)));
      }
    }
    return values;
  }

  static String outcome(Callable<Object> action) {
    try {
      return show(action.call());
    } catch (SQLException e) {
      Class<?> type = e.getClass();
      while (!type.getPackageName().equals("java.sql")) {
        type = type.getSuperclass();
      }
      return "error %s %s %d".formatted(type.getSimpleName(), e.getSQLState(), e.getErrorCode());
    } catch (Exception e) {
      return "unchecked";
    }
  }

  static String show(Object value) throws Exception {
    if (value instanceof byte[] bytes) {
      return "x" + HexFormat.of().formatHex(bytes);
    }
    if (value instanceof InputStream stream) {
      return show(stream.readAllBytes());
    }
    if (value instanceof Blob blob) {
      return show(blob.getBinaryStream());
    }
    if (value instanceof Clob clob) {
      return show(clob.getCharacterStream());
    }
    if (value instanceof Reader reader) {
      var text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    }
    if (value instanceof Calendar calendar) {
      return calendar.getTimeInMillis() + " " + calendar.getTimeZone().getID();
    }
    if (value == null || value instanceof List) {
      return String.valueOf(value);
    }
    return value.getClass().getSimpleName()
        + " "
        + value
        + (value instanceof Date date ? " " + date.getTime() : "");
  }

  @Override
  public void close() throws SQLException {
    try (mysql;
        mirror) {
      assertThat(String.join("\n", differences)).isEmpty();
    }
  }
}
