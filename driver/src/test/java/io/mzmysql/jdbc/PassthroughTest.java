package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.StringReader;
import java.sql.BatchUpdateException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each use runs twice from the same rows: through Connector/J, then through passthrough. */
class PassthroughTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final String ALL = "SELECT * FROM t ORDER BY id";

  @BeforeAll
  static void createSchema() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(20) UNIQUE, at TIMESTAMP NULL)",
        """
        CREATE PROCEDURE twice(IN name TEXT, OUT total INT) BEGIN
          INSERT INTO t (v) VALUES (CONCAT(name, 1)); SELECT v FROM t ORDER BY id;
          INSERT INTO t (v) VALUES (CONCAT(name, 2)); SELECT COUNT(*) INTO total FROM t;
        END""",
        """
        CREATE PROCEDURE half() BEGIN
          INSERT INTO t (v) VALUES ('kept'); SET time_zone = '+03:00';
          START TRANSACTION; INSERT INTO t (v) VALUES ('open'); INSERT INTO t (v) VALUES ('a');
        END""",
        """
        CREATE FUNCTION noted(name TEXT) RETURNS INT DETERMINISTIC
          BEGIN INSERT INTO t (v) VALUES (name); RETURN 1; END""");
    DB.mirror();
  }

  private static void same(Drivers.Use<Connection> use, String... options) throws Exception {
    List<String> through = new ArrayList<>(List.of(options));
    through.add("passthrough=true");
    String expected = outcome(DB.server().url(DB.name(), options), use);
    assertThat(outcome(DB.server().mirrorUrl(DB.name(), through.toArray(String[]::new)), use))
        .isEqualTo(expected);
  }

  private static String outcome(String url, Drivers.Use<Connection> use) throws Exception {
    DB.run(
        "DELETE FROM t",
        "ALTER TABLE t AUTO_INCREMENT = 1",
        "INSERT INTO t VALUES (1, 'a', '2024-01-01 00:00:00'), (2, 'b', NULL)");
    try (Connection connection = DriverManager.getConnection(url)) {
      return Drivers.show(use.on(connection)) + Drivers.run(connection, ALL);
    }
  }

  private static void sameStatements(String... statements) throws Exception {
    same(connection -> outcomes(connection, statements));
  }

  private static List<String> outcomes(Connection connection, String... statements) {
    return Arrays.stream(statements)
        .map(sql -> "\n" + sql + ": " + Drivers.outcome(() -> Drivers.run(connection, sql)))
        .toList();
  }

  @Test
  void writesGiveTheCountsErrorsAndDiagnostics() throws Exception {
    sameStatements(
        "INSERT INTO t (v) VALUES ('c'), ('d')",
        "SELECT ROW_COUNT()",
        ALL,
        "SELECT LAST_INSERT_ID()",
        "INSERT INTO t (v) VALUES ('a')",
        "SHOW ERRORS",
        "INSERT IGNORE INTO t (v) VALUES ('a')",
        "SELECT @@warning_count",
        "UPDATE t SET v = v",
        "REPLACE INTO t VALUES (2, 'e', NULL)",
        "WITH gone AS (SELECT 1 id) DELETE t FROM t JOIN gone USING (id)",
        "INSERT INTO t (v) VALUES (REPEAT('x', 30))",
        ALL,
        "SHOW WARNINGS",
        "INSERT INTO absent VALUES (1)",
        "SELECT * FROM absent",
        "SELECT absent FROM t",
        "SELECT FROM",
        "INSRT INTO t",
        "SELECT SQL_CALC_FOUND_ROWS id FROM t ORDER BY id LIMIT 1",
        "SELECT FOUND_ROWS()",
        "SELECT noted('by function')");
  }

  @Test
  void schemaChangesAreSeenByTheNextRead() throws Exception {
    sameStatements(
        "CREATE TABLE made (id INT PRIMARY KEY, final INT, _version INT)",
        "INSERT INTO made VALUES (1, 2, 3)",
        "UPDATE made SET _version = _version + 1, final = 5",
        "ALTER TABLE made ADD _sign INT DEFAULT 7",
        "UPDATE made SET _sign = 8",
        "SELECT * FROM made",
        "DESCRIBE made",
        "OPTIMIZE TABLE made, t",
        "DROP TABLE made",
        "SELECT * FROM made");
  }

  @Test
  void sessionVariablesHoldOnBothSides() throws Exception {
    sameStatements(
        "SET time_zone = '+05:00', @id = 1, sql_mode = 'ANSI_QUOTES'",
        "SELECT CAST(\"at\" AS CHAR) FROM t ORDER BY id",
        "SELECT v FROM t WHERE id = @id",
        "SET NAMES utf8mb4 COLLATE utf8mb4_bin",
        "SELECT 'a' = 'A'",
        "SET sql_select_limit = 1",
        ALL,
        "SET sql_select_limit = DEFAULT, timestamp = 86400",
        "SELECT YEAR(NOW())",
        "SET absent = 1",
        "USE mysql",
        "SELECT DATABASE(), COUNT(*) > 0 FROM user",
        "USE " + DB.name());
  }

  @Test
  void transactionsInSqlCommitAndRollBack() throws Exception {
    sameStatements(
        "BEGIN",
        ALL,
        "DELETE FROM t WHERE id = 1",
        ALL,
        "ROLLBACK",
        ALL,
        "START TRANSACTION READ ONLY",
        "DELETE FROM t",
        "COMMIT",
        "SET autocommit = 0",
        "SAVEPOINT s",
        "DELETE FROM t",
        "ROLLBACK TO s",
        "INSERT INTO t (v) VALUES ('c')",
        "COMMIT AND CHAIN",
        "INSERT INTO t (v) VALUES ('d')",
        "SET autocommit = 1",
        "ROLLBACK",
        "LOCK TABLES t READ",
        "SELECT * FROM t AS other",
        "UNLOCK TABLES",
        "CREATE TEMPORARY TABLE t (id INT)",
        "INSERT INTO t VALUES (9)");
  }

  @Test
  void transactionsInJdbcCommitAndRollBack() throws Exception {
    same(
        connection -> {
          List<Object> seen = new ArrayList<>();
          connection.setAutoCommit(false);
          connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
          seen.add(outcomes(connection, ALL, "INSERT INTO t (v) VALUES ('c')", ALL));
          Savepoint point = connection.setSavepoint();
          seen.add(outcomes(connection, "DELETE FROM t", ALL, "SELECT @@transaction_isolation"));
          connection.rollback(point);
          connection.commit();
          connection.setReadOnly(true);
          seen.add(outcomes(connection, ALL, "DELETE FROM t"));
          connection.rollback();
          connection.setReadOnly(false);
          seen.add(outcomes(connection, "UPDATE t SET v = 'z' WHERE id = 2"));
          connection.setAutoCommit(true);
          seen.add(DB.mysql().rows(ALL));
          return seen;
        });
  }

  @Test
  void batchesAndGeneratedKeysFollowTheOptions() throws Exception {
    Drivers.Use<Connection> batches =
        connection -> {
          try (PreparedStatement insert =
              connection.prepareStatement(
                  "INSERT INTO t (v, at) VALUES (?, ?)", Statement.RETURN_GENERATED_KEYS)) {
            add(insert, "c", "d");
            List<Object> seen = new ArrayList<>();
            seen.add(Arrays.toString(insert.executeBatch()));
            seen.add(Drivers.rows(insert.getGeneratedKeys()));
            add(insert, "e", "a", "f");
            try {
              insert.executeBatch();
            } catch (BatchUpdateException e) {
              seen.add(e.getErrorCode() + Arrays.toString(e.getUpdateCounts()));
            }
            seen.add(Drivers.run(connection, "UPDATE t SET v = v"));
            return seen;
          }
        };
    same(batches);
    same(
        batches,
        "rewriteBatchedStatements=true",
        "useServerPrepStmts=true",
        "useAffectedRows=true",
        "connectionTimeZone=Asia/Tokyo",
        "zeroDateTimeBehavior=CONVERT_TO_NULL",
        "characterEncoding=UTF-8");
  }

  private static void add(PreparedStatement insert, String... values) throws SQLException {
    for (String value : values) {
      insert.setString(1, value);
      insert.setTimestamp(2, new Timestamp(1_700_000_000_000L));
      insert.addBatch();
    }
  }

  @Test
  void routinesGiveResultsAndOutParameters() throws Exception {
    same(
        connection -> {
          try (CallableStatement call = connection.prepareCall("{call twice(?, ?)}")) {
            call.setString("name", "n");
            call.registerOutParameter(2, Types.INTEGER);
            call.execute();
            return List.of(Drivers.rows(call.getResultSet()), call.getInt(2));
          }
        });
  }

  @Test
  void whatAFailedRoutineLeftIsSeen() throws Exception {
    sameStatements("CALL half()", ALL, ALL, "ROLLBACK", ALL, "SELECT CAST(at AS CHAR) FROM t");
  }

  @Test
  void preparedQueryKeepsItsParametersAndSettingsWhenItChangesSides() throws Exception {
    same(
        connection -> {
          connection.setAutoCommit(false);
          try (PreparedStatement query =
              connection.prepareStatement("SELECT v FROM t WHERE v >= ? ORDER BY v")) {

            query.setMaxRows(2);
            query.setString(1, "a");
            List<Object> seen = new ArrayList<>(List.of(Drivers.rows(query.executeQuery())));
            Drivers.run(connection, "INSERT INTO t (v) VALUES ('ab')");
            ResultSet forwarded = query.executeQuery();
            seen.add(List.of(Drivers.rows(forwarded), forwarded.getStatement().equals(query)));
            connection.commit();
            ResultSet local = query.executeQuery();
            seen.add(List.of(forwarded.isClosed(), local.getStatement().equals(query)));
            seen.add(Drivers.rows(local));
            query.setCharacterStream(1, new StringReader("b"));
            seen.add(Drivers.rows(query.executeQuery()));
            seen.add(query.getConnection().equals(connection));
            return seen;
          }
        });
  }

  @Test
  void resultsCanBeUpdatedInsideATransaction() throws Exception {
    same(
        connection -> {
          try (Statement statement =
              connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)) {
            ResultSet rows = statement.executeQuery(ALL);
            for (String value : List.of("committed", "undone")) {
              rows.next();
              rows.updateString("v", value);
              rows.updateRow();
              connection.setAutoCommit(false);
            }
            connection.rollback();
            return null;
          }
        });
  }

  @Test
  void scriptsGiveEachResult() throws Exception {
    same(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT 1; DELETE FROM t WHERE id = 1; " + ALL);
            return List.of(
                statement.getMoreResults(),
                statement.getUpdateCount(),
                statement.getMoreResults(),
                Drivers.rows(statement.getResultSet()));
          }
        },
        "allowMultiQueries=true");
  }

  @Test
  void queryTimeoutEndsAWaitForALock() throws Exception {
    same(
        connection -> {
          DB.run("BEGIN", "SELECT * FROM t FOR UPDATE");
          try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            return Drivers.outcome(() -> statement.executeUpdate("DELETE FROM t"));
          } finally {
            DB.run("ROLLBACK");
          }
        });
  }

  @Test
  void metadataHasWhatOnlyMysqlKnows() throws Exception {
    same(
        connection ->
            List.of(
                connection.getMetaData().getConnection().equals(connection),
                connection.getMetaData().supportsGetGeneratedKeys(),
                Drivers.rows(connection.getMetaData().getProcedures(DB.name(), null, "%"))));
  }
}
