package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.TestDatabase;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  /** Its 10^12 rows can be started but never finished. */
  private static final String HUGE = " FROM t a, t b, t c, t d";

  private static final String ENDLESS = "SELECT SUM(a.id ^ b.id ^ c.id ^ d.id)" + HUGE;

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY)",
        "INSERT INTO t WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT i FROM n");
  }

  private static Statement statement() throws SQLException {
    return DB.mirror().connection().createStatement();
  }

  @ParameterizedTest
  @ValueSource(ints = {ResultSet.TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE})
  void aCursorMovesAsConnectorJsDoes(int type) throws Exception {
    var random = new Random(1);
    try (var both = new Drivers(DB)) {
      for (int round = 0; round < 40; round++) {
        String sql = "SELECT id FROM t WHERE id <= %d ORDER BY id".formatted(round % 5);
        ResultSet expected =
            both.mysql.createStatement(type, ResultSet.CONCUR_READ_ONLY).executeQuery(sql);
        ResultSet actual =
            both.mirror.createStatement(type, ResultSet.CONCUR_READ_ONLY).executeQuery(sql);
        for (int step = 0; step < 12; step++) {
          int move = random.nextInt(9);
          int by = random.nextInt(11) - 5;
          String what = "%s, move %d by %d".formatted(sql, move, by);
          both.compare(what, expected, actual, rows -> move(rows, move, by));
          both.compare(
              what + ", place",
              expected,
              actual,
              rows ->
                  List.of(
                      rows.getRow(),
                      rows.isBeforeFirst(),
                      rows.isFirst(),
                      rows.isLast(),
                      rows.isAfterLast()));
          both.compare(what + ", value", expected, actual, rows -> rows.getInt(1));
        }
      }
    }
  }

  private static boolean move(ResultSet rows, int move, int by) throws SQLException {
    return switch (move) {
      case 0 -> rows.previous();
      case 1 -> rows.absolute(by);
      case 2 -> rows.relative(by);
      case 3 -> rows.first();
      case 4 -> rows.last();
      default -> rows.next();
    };
  }

  @Test
  void misuseFailsAsWithConnectorJ() throws Exception {
    List<Drivers.Use<Statement>> uses =
        List.of(
            s -> s.execute(""),
            s -> s.execute(" -- nothing"),
            s -> s.execute("SELEC 1"),
            s -> s.execute("SELECT 'open"),
            s -> s.execute("SELECT ?"),
            s -> s.execute("SELECT 1; SELECT 2"),
            s -> s.execute("SELECT * FROM missing"),
            s -> s.execute("SELECT missing FROM t"),
            s -> s.execute("SELECT id FROM t a, t b"),
            s -> s.execute("SELECT (SELECT id FROM t)"),
            s -> s.execute("SELECT 9223372036854775807 + id FROM t"),
            s -> s.execute("SELECT JSON_EXTRACT('{', '$')"),
            s -> s.executeUpdate("SELECT 1"),
            s -> s.executeQuery("SET @a = 1"),
            s -> s.executeQuery("SELECT 1").getInt(1),
            s -> s.executeQuery("SELECT 1").getMetaData().getColumnLabel(2),
            s -> {
              ResultSet rows = s.executeQuery("SELECT 1");
              return rows.next() && rows.getBoolean(2);
            },
            s -> {
              ResultSet first = s.executeQuery("SELECT 1");
              s.executeQuery("SELECT 2");
              return first.next();
            },
            s -> {
              s.closeOnCompletion();
              s.executeQuery("SELECT 1").close();
              return s.executeQuery("SELECT 1");
            },
            s -> {
              s.setMaxRows(-1);
              return null;
            },
            s -> s.unwrap(String.class),
            s -> {
              s.getConnection().rollback();
              return null;
            },
            s -> {
              Connection connection = s.getConnection();
              connection.close();
              return s.isClosed() && !connection.isValid(0) ? connection.createStatement() : null;
            });
    try (var both = new Drivers(DB)) {
      uses.forEach(
          use ->
              both.compare(
                  "use " + uses.indexOf(use), connection -> use.on(connection.createStatement())));
    }
  }

  @Test
  void severalStatementsGiveSeveralResults() throws Exception {
    try (var both = new Drivers(DB, "allowMultiQueries=true", "maxRows=2")) {
      both.compare(
          "results",
          connection -> {
            var statement =
                connection.prepareStatement(
                    "SET @a = ?; SELECT @a, ';', ?; SELECT id FROM t ORDER BY id;");
            statement.setInt(1, 7);
            statement.setInt(2, 8);
            List<Object> results = new ArrayList<>();
            for (boolean rows = statement.execute();
                rows || statement.getUpdateCount() >= 0;
                rows = statement.getMoreResults()) {
              results.add(
                  rows ? Drivers.rows(statement.getResultSet()) : statement.getUpdateCount());
            }
            return results;
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "order", "a`b \"c\"", "it's \\' -- \\"})
  void quotedTextAndNamesStayTextAndNames(String text) throws Exception {
    try (Statement statement = statement()) {
      ResultSet row =
          statement.executeQuery(
              "SELECT %2$s FROM (SELECT %1$s AS %2$s) x"
                  .formatted(
                      statement.enquoteLiteral(text), statement.enquoteIdentifier(text, false)));
      assertThat(row.next()).isTrue();
      assertThat(row.getString(text)).isEqualTo(text);
    }
  }

  @Test
  void rowsStreamAndMaxRowsStopsThem() throws Exception {
    try (Statement statement = statement()) {
      assertThat(statement.executeQuery("SELECT a.id" + HUGE).next()).isTrue();
      statement.setMaxRows(200);
      assertThat(Drivers.rows(statement.executeQuery("SELECT a.id" + HUGE))).hasSize(200);
    }
  }

  @Test
  void anOpenResultKeepsItsSettingsWhileOtherStatementsRun() throws Exception {
    Connection connection = DB.openMirror().connection();
    ResultSet rows =
        connection.createStatement().executeQuery("SELECT FROM_UNIXTIME(id) FROM t WHERE id <= 3");
    Drivers.run(connection, "SET time_zone = '+05:00'");
    Drivers.run(connection, "SELECT FROM_UNIXTIME(id) FROM t WHERE id <= 3");
    assertThat(Drivers.rows(rows)).hasSize(3).allMatch(value -> value.contains("T00:00:0"));
  }

  @Test
  void aTimeoutEndsAQueryAndAlsoRowsThatNeverEnd() throws Exception {
    var mirror = DB.openMirror("sessionVariables=max_execution_time=50");
    assertThatThrownBy(() -> mirror.rows("SELECT a.id" + HUGE))
        .isInstanceOf(SQLTimeoutException.class);
    try (Statement statement = statement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(Drivers.rows(statement.executeQuery("SELECT id FROM t"))).hasSize(1000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancel", "interrupt", "abort"})
  void anotherThreadCanEndAQueryAndHarmsNothingElse(String how) throws Exception {
    Connection connection = DB.openMirror().connection();
    Statement statement = connection.createStatement();
    var query = new FutureTask<>(() -> statement.executeQuery(ENDLESS));
    var thread = new Thread(query);
    thread.start();
    Await.until(
        "the query ends",
        () -> {
          switch (how) {
            case "cancel" -> statement.cancel();
            case "interrupt" -> thread.interrupt();
            default -> connection.abort(Runnable::run);
          }
          return query.isDone();
        });
    assertThatThrownBy(query::get)
        .cause()
        .isInstanceOf(SQLException.class)
        .hasMessageMatching(".*(cancelled|closed).*");
    assertThat(DB.mirror().number("SELECT SUM(id) FROM t")).isEqualTo(500_500);
  }

  @Test
  void aResultThatBrokeOffNeverLooksComplete() throws Exception {
    try (Statement statement = statement()) {
      ResultSet rows = statement.executeQuery("SELECT id FROM t");
      rows.next();
      statement.cancel();
      assertThatThrownBy(rows::next).hasMessageContaining("cancelled");
      assertThatThrownBy(rows::next).hasMessageContaining("cancelled");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t VALUES (0)",
        "/* c */ update t SET id = 0",
        "DELETE FROM t",
        "REPLACE t VALUES (1)",
        "TRUNCATE t",
        "DROP TABLE t",
        "CREATE TABLE u (a INT)",
        "ALTER TABLE t ADD a INT",
        "WITH w AS (SELECT 1) DELETE FROM t",
        "/*!80000 DELETE FROM t */",
        "SET GLOBAL max_connections = 5"
      })
  void aWriteFailsAsReadOnly(String sql) throws Exception {
    try (Statement statement = statement()) {
      assertThatThrownBy(() -> statement.executeUpdate(sql))
          .hasFieldOrPropertyWithValue("SQLState", "25006");
      assertThatThrownBy(statement.getConnection().prepareStatement(sql)::execute)
          .hasFieldOrPropertyWithValue("SQLState", "25006");
      statement.addBatch(sql);
      assertThatThrownBy(statement::executeBatch)
          .isInstanceOf(BatchUpdateException.class)
          .hasFieldOrPropertyWithValue("SQLState", "25006");
    }
    assertThat(DB.mysql().number("SELECT COUNT(*) FROM t")).isEqualTo(1000);
  }
}
