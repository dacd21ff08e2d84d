package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final String READ = "SELECT n FROM t ORDER BY id";

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 0), (2, 0), (3, 0)");
  }

  private static void write() throws SQLException {
    DB.run("UPDATE t SET n = n + 1");
    DB.mirror().sync();
  }

  /** After each step another session writes, and at each "read" both drivers must agree. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "read; read",
        "BEGIN; read; read; COMMIT; read; read",
        "SET autocommit = 0; SELECT 1; read; read; ROLLBACK; read; read; SET autocommit = 1; read",
        "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT; read; BEGIN WORK; read; COMMIT AND CHAIN; read; read",
        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED; BEGIN; read; read; COMMIT; SELECT @@transaction_isolation",
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; BEGIN; read; read; COMMIT; BEGIN; read; read",
        "BEGIN; read; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET transaction_isolation = 'READ-COMMITTED'; read; COMMIT; BEGIN; read; read",
        "BEGIN; read; SAVEPOINT a; SAVEPOINT b; ROLLBACK TO A; read; RELEASE SAVEPOINT b; RELEASE SAVEPOINT a; ROLLBACK TO SAVEPOINT a"
      })
  void aTransactionSeesWhatItWouldOnMysql(String steps) throws Exception {
    try (var both = new Drivers(DB)) {
      for (String step : steps.split("; ")) {
        both.compareStatements(step.equals("read") ? READ : step);
        write();
      }
    }
  }

  @Test
  void theJdbcMethodsControlTheSameTransaction() throws Exception {
    try (var both = new Drivers(DB)) {
      for (int level :
          new int[] {
            Connection.TRANSACTION_REPEATABLE_READ, Connection.TRANSACTION_READ_COMMITTED
          }) {
        both.compare(
            "start",
            connection -> {
              connection.setTransactionIsolation(level);
              connection.setAutoCommit(false);

              return Drivers.run(connection, READ);
            });
        write();
        both.compare(
            "savepoint",
            connection -> {
              Savepoint savepoint = connection.setSavepoint();
              connection.rollback(savepoint);
              connection.releaseSavepoint(savepoint);
              return Drivers.run(connection, READ);
            });
        both.compare(
            "commit",
            connection -> {
              connection.commit();
              return connection.isReadOnly() + " " + connection.getTransactionIsolation();
            });
      }
    }
  }

  @Test
  void aTableThatTheTransactionsStateLacksIsError1412() throws Exception {
    Mirror reader = DB.openMirror();
    reader.run("BEGIN", READ);
    DB.run("CREATE TABLE later (id INT PRIMARY KEY)", "INSERT INTO later VALUES (1)");
    DB.mirror().sync();
    assertThatThrownBy(() -> reader.rows("SELECT * FROM later"))
        .hasFieldOrPropertyWithValue("errorCode", 1412);
    assertThatThrownBy(() -> reader.rows("SELECT * FROM never"))
        .hasFieldOrPropertyWithValue("errorCode", 1146);
    reader.run("COMMIT");
    assertThat(reader.column("SELECT * FROM later")).containsExactly("1");
  }

  @Test
  void anOpenResultKeepsItsStatePastCommitAndWrites() throws Exception {
    Mirror reader = DB.openMirror().sync();
    reader.run("BEGIN");
    Object before = Drivers.run(reader.connection(), READ);
    ResultSet rows = reader.connection().createStatement().executeQuery(READ);
    reader.run("COMMIT");
    write();
    reader.run("OPTIMIZE TABLE t FINAL CLEANUP");
    assertThat(Drivers.rows(rows)).isEqualTo(before);
  }

  @Test
  void aNewConnectionAndAStrongOneSeeEveryEarlierCommit() throws Exception {
    Mirror strong = DB.openMirror("consistency=strong");
    for (int i = 0; i < 20; i++) {
      DB.run("UPDATE t SET n = n + 1");
      if (i % 2 == 0) {
        assertThat(strong.rows(READ)).isEqualTo(DB.mysql().rows(READ));
      } else {
        assertThat(DB.openMirror().rows(READ)).isEqualTo(DB.mysql().rows(READ));
      }
    }
  }
}
