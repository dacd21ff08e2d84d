package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where passthrough runs a statement, as MySQL's own counter tells, and what reads then see. */
class RoutingTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final String[] OPTIONS = {
    "passthrough=true",
    "excludeTables=outside",
    "excludeColumns=t.secret",
    // Otherwise Connector/J asks whether the session is read-only before each write.
    "useLocalSessionState=true"
  };
  private static final String READ = "SELECT n FROM t WHERE id = 1";

  private Mirror through;
  private String id;

  @BeforeAll
  static void createSchema() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT, secret INT, note TEXT, FULLTEXT (note))",
        "INSERT INTO t VALUES (1, 0, 5, 'hello')",
        "CREATE TABLE outside (id INT PRIMARY KEY, _version INT)",
        "CREATE TABLE untransactional (id INT PRIMARY KEY) ENGINE = MyISAM",
        "CREATE FUNCTION bump() RETURNS INT DETERMINISTIC BEGIN UPDATE t SET n = n + 1; RETURN 1; END",
        "CREATE PROCEDURE bump_twice() BEGIN UPDATE t SET n = n + 1; UPDATE t SET n = n + 1; END");
    DB.openMirror(OPTIONS).sync();
  }

  @BeforeEach
  void connect() throws SQLException {
    through = DB.server().openMirror(DB.name(), OPTIONS);
    id = through.value("SELECT CONNECTION_ID()");
  }

  @AfterEach
  void close() throws SQLException {
    through.close();
  }

  /** How many statements MySQL gets for this one, whether it fails or not. */
  private long sent(String sql) throws SQLException {
    String questions =
        """
        SELECT variable_value FROM performance_schema.status_by_thread
        JOIN performance_schema.threads USING (thread_id)
        WHERE variable_name = 'Questions' AND processlist_id = \
        """;
    long before = DB.mysql().number(questions + id);
    Drivers.outcome(() -> Drivers.run(through.connection(), sql));
    return DB.mysql().number(questions + id) - before;
  }

  private String place() throws SQLException {
    return through.value("EXPLAIN " + READ).lines().findFirst().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        READ,
        "SELECT 'FOR UPDATE', id AS final FROM t -- INTO",
        "BEGIN",
        "COMMIT",
        "SELECT * FROM t FINAL",
        "SELECT absent() FROM t FINAL",
        "SELECT * FROM outside o FINAL",
        "SELECT * FROM t FINAL FOR UPDATE",
        "SELECT _version, absent() FROM t",
        "SELECT _verison FROM t",
        "SELECT * FROM t AS OF yesterday noon",
        "DELETE FROM t WHERE _sign = -1",
        "INSERT INTO outside SELECT id, 1 FROM t FINAL",
        "SELECT * FROM mz_internal.absent",
        "SELECT * FROM mz_internl.mz_source_statuses",
        "SHOW TABLES FROM mz_internal",
        "SELECT absent FROM mz_source_progress",
        "CALL mz_snyc()",
        "OPTIMIZE TABLE t FINAL CLEANUP",
        "OPTIMIZE TABLE t FINALL",
        "SUBSCRIB t",
        "SUBSCRIBE TO TO t",
        "CREATE SECRET pw AS 'hidden'",
        "CREATE SECERT pw AS 'hidden'",
        "CREATE TABLE x FROM SORCE s",
        "CREATE DATABASE d ENGINE = MaterializeMySQL('h', 'd', 'u', 'hidden')",
        "DROP SOURCE s CASCADE",
        "SET session_track_gtids = OFF"
      })
  void isNeverSent(String sql) throws SQLException {
    assertThat(sent(sql)).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM t FOR UPDATE",
        "SELECT * FROM t /*!50000 LOCK IN SHARE MODE */",
        "SELECT * FROM outside",
        "SELECT secret FROM t",
        "SELECT id FROM t WHERE MATCH (note) AGAINST ('hello')",
        "SELECT GET_LOCK('routing', 0)",
        "SELECT id INTO @id FROM t",
        "SELECT COUNT(*) FROM information_schema.routines",
        "/* first */ update t set note = 'hello'"
      })
  void isSentOnceAndSucceeds(String sql) throws SQLException {
    assertThat(through.value("EXPLAIN " + sql)).startsWith("Runs on MySQL: ");
    assertThat(sent(sql)).isOne();
    assertThat(through.rows("SHOW ERRORS")).isEmpty();
    assertThat(place()).isEqualTo("Runs on the mirror:");
  }

  @Test
  void ownColumnWithAHiddenNameIsReadOnMysql() throws SQLException {
    assertThat(through.rows("SELECT _version FROM outside")).isEmpty();
  }

  @Test
  void statementThatNeedsBothSidesIsRefusedByName() {
    assertThatThrownBy(() -> through.run("SELECT _version FROM t FOR UPDATE"))
        .hasMessageContainingAll("_version", "locks rows");
  }

  @Test
  void transactionMovesToMysqlWithItsFirstWriteAndComesBackAtItsEnd() throws SQLException {
    Connection connection = through.connection();
    connection.setAutoCommit(false);
    assertThat(sent(READ)).isZero();
    through.run("UPDATE t SET n = n + 1");
    assertThat(sent(READ)).isOne();
    connection.commit();
    assertThat(sent(READ)).isZero();
    connection.commit();

    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    assertThat(place()).contains("MySQL", "SERIALIZABLE");
  }

  @Test
  void connectionStaysOnMysqlWhileTheMirrorCannotFollowItsSession() throws SQLException {
    through.run("SET NAMES utf8mb4", "SET character_set_results = NULL, sql_mode = 'ANSI'");
    assertThat(place()).contains("mirror:");
    through.run("SET sql_auto_is_null = ON");
    assertThat(place()).contains("MySQL", "sql_auto_is_null");
    through.run("SET sql_auto_is_null = OFF", "USE mysql", "USE " + DB.name());
    assertThat(place()).contains("mirror:");
    through.run("CREATE TEMPORARY TABLE scratch (id INT)");
    assertThat(place()).contains("MySQL", "temporary table");
  }

  @Test
  void mirrorWithDeclaredTablesIsRefused(@TempDir Path dataDir) throws SQLException {
    String folder = "dataDir=" + dataDir;
    try (Mirror declaring = DB.server().openMirror(DB.name(), folder)) {
      declaring.run(
          "CREATE TABLE copy FROM SOURCE mz_source (REFERENCE " + DB.name() + ".outside)");
    }
    try (Mirror other = DB.server().openMirror(DB.name(), folder, "passthrough=true")) {
      assertThatThrownBy(() -> other.run("DROP TABLE copy"))
          .hasMessageContaining("declared in SQL");
    }
  }

  @Test
  void statisticsCountBothSides() throws SQLException {
    String counts = "SELECT statements_%s FROM mz_internal.mz_source_statistics";
    long forwarded = through.number(counts.formatted("forwarded"));
    long local = through.number(counts.formatted("local"));
    through.run(READ, "DO 1", "DO 2");

    assertThat(through.number(counts.formatted("local"))).isEqualTo(local + 2);
    assertThat(through.number(counts.formatted("forwarded"))).isEqualTo(forwarded + 2);
  }

  @Test
  void everyConnectionOfTheMirrorReadsEachWriteAtOnce() throws SQLException {
    Mirror reader = DB.openMirror(OPTIONS[1], OPTIONS[2]);
    String[] writes = {"UPDATE t SET n = n + 1", "SELECT bump()", "CALL bump_twice()"};
    long n = reader.number(READ);
    for (int i = 0; i < 150; i++) {
      through.run(writes[i % 3]);
      n += i % 3 == 2 ? 2 : 1;
      assertThat(reader.number(READ)).as(writes[i % 3]).isEqualTo(n);
    }
    through.run(IntStream.range(0, 100).mapToObj(i -> writes[0]).toArray(String[]::new));
    assertThat(reader.number(READ)).isEqualTo(n + 100);
  }

  @Test
  void rowsThatAFailedWriteLeftAreRead() throws SQLException {
    for (int i = 1; i <= 20; i++) {
      String insert = "INSERT INTO untransactional VALUES (%1$d), (%1$d)".formatted(i);
      assertThatThrownBy(() -> through.run(insert)).hasMessageContaining("Duplicate");
      assertThat(through.number("SELECT COUNT(*) FROM untransactional")).isEqualTo(i);
    }
  }

  @Test
  void brokenLinkFailsTheWriteAndClosesTheConnection() throws SQLException {
    long n = through.number(READ);
    DB.run("KILL " + id);

    assertThatThrownBy(() -> through.run("UPDATE t SET n = n + 1"))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("08S01"));
    assertThat(through.connection().isClosed()).isTrue();
    assertThat(DB.mysql().number(READ)).isEqualTo(n);
  }
}
