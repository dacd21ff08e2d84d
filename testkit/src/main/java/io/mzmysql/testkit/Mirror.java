package io.mzmysql.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection to a mirror, which can wait for MySQL and compare its answers with MySQL's. */
public final class Mirror extends Session {
  /** Takes over an open connection to a mirror. */
  public Mirror(Connection connection) {
    super(connection);
  }

  /** Connects with exactly this URL. The driver must be on the class path. */
  public static Mirror open(String url) throws SQLException {
    return new Mirror(DriverManager.getConnection(url));
  }

  /** Waits until the mirror holds all that MySQL has committed. */
  public Mirror sync() throws SQLException {
    run("CALL mz_sync()");
    return this;
  }

  /** The source's status, such as {@code running}. */
  public @Nullable String status() throws SQLException {
    return value("SELECT status FROM mz_internal.mz_source_statuses");
  }

  /** The names of the tables that were copied more than once. */
  public List<@Nullable String> reloadedTables() throws SQLException {
    return column("SELECT table_name FROM mz_internal.mz_table_statuses WHERE reloads > 0");
  }

  /** How the labels or rows of a query differ from MySQL's, if they do. It does not sync. */
  public Optional<String> difference(Session mysql, String sql, boolean ordered)
      throws SQLException {
    try (Statement upstream = mysql.statement();
        ResultSet expected = upstream.executeQuery(sql);
        Statement local = statement();
        ResultSet actual = local.executeQuery(sql)) {
      // MySQL's column types decide how both sides are read.
      List<Cell> mysqlCells = Cell.comparable(expected.getMetaData(), true);
      List<Cell> mirrorCells = Cell.comparable(expected.getMetaData(), false);
      return Result.read(expected, mysqlCells)
          .differenceFrom(Result.read(actual, mirrorCells), ordered)
          .map(difference -> sql + ": " + difference);
    }
  }

  /** Syncs, then fails unless the query gives MySQL's labels and rows, in any order. */
  public void assertSameRows(Session mysql, String sql) throws SQLException {
    sync().difference(mysql, sql, false).ifPresent(Mirror::fail);
  }

  /** Syncs, then fails unless the query gives MySQL's labels and rows, in MySQL's order. */
  public void assertSameRowsInOrder(Session mysql, String sql) throws SQLException {
    sync().difference(mysql, sql, true).ifPresent(Mirror::fail);
  }

  /** Syncs, then fails unless the current database has MySQL's base tables with their rows. */
  public void assertSameTables(Session mysql) throws SQLException {
    List<String> tables = sync().tables();
    if (!tables.equals(mysql.tables())) {
      fail("MySQL has the tables " + mysql.tables() + ", the mirror " + tables);
    }
    for (String table : tables) {
      String sql = "SELECT * FROM `" + table.replace("`", "``") + "`";
      difference(mysql, sql, false).ifPresent(Mirror::fail);
    }
  }

  private static void fail(String message) {
    throw new AssertionError(message);
  }
}
