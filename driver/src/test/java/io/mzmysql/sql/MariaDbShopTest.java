package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people and their tools ask of a schema that was made for MariaDB. */
class MariaDbShopTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase(ServerKind.MARIADB);

  @BeforeAll
  static void load() throws IOException, SQLException {
    DB.mysql().runScript(Company.resource("mariadb-shop.sql"));
    DB.mirror().sync();
  }

  @Test
  void everydayQueriesAreAnswered() throws IOException, SQLException {
    var differences = new ArrayList<String>();
    for (String sql : Company.resource("mariadb-shop.txt").lines().toList()) {
      DB.mirror().difference(DB.mysql(), sql, Company.isOrdered(sql)).ifPresent(differences::add);
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void whatMariaDbRejectsIsNotAnswered() throws IOException, SQLException {
    for (String sql : Company.resource("mariadb-rejected.txt").lines().toList()) {
      for (Session session : List.of(DB.mysql(), DB.mirror())) {
        assertThatThrownBy(() -> session.rows(sql), "%s", sql).isInstanceOf(SQLException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT SIGN(id), COALESCE(id, 0), ROUND(id), LOCATE('a', name), id + 1, FLOOR(id / 2), 7 DIV id FROM account",
        "SELECT IFNULL(quantity, 0), IF(id > 1, quantity, NULL), CEIL(amount), TIME_TO_SEC(issued) FROM invoice",
        "SELECT * FROM (SELECT 1 a, YEAR(issued) y, COUNT(*) n FROM invoice GROUP BY 2) t",
        "SELECT 1 a, 2 b UNION SELECT id, COUNT(*) FROM account GROUP BY id",
        "SELECT * FROM information_schema.columns LIMIT 0"
      })
  void valuesHaveTheClassThatConnectorGives(String sql) throws SQLException {
    assertThat(classes(DB.mirror(), sql)).isEqualTo(classes(DB.mysql(), sql));
  }

  private static List<String> classes(Session session, String sql) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      ResultSetMetaData shape = statement.executeQuery(sql).getMetaData();
      var names = new ArrayList<String>();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        names.add(shape.getColumnClassName(i));
      }
      return names;
    }
  }

  @Test
  void informationSchemaLacksWhatTheMirrorLeavesOut() throws SQLException {
    try (Mirror mirror =
        DB.openMirror("excludeTables=invoice,invoice_number", "excludeColumns=account.name")
            .sync()) {
      for (String table : List.of("columns", "statistics")) {
        assertThat(
                mirror.column(
                    "SELECT CONCAT(table_name, '.', column_name) FROM information_schema." + table))
            .contains("account.uid")
            .doesNotContain("account.name", "invoice.id");
      }
      assertThat(mirror.rows("SHOW COLUMNS FROM account"))
          .isEqualTo(DB.mysql().rows("SHOW COLUMNS FROM account WHERE Field <> 'name'"));
      assertThat(mirror.rows("SHOW INDEX FROM account"))
          .extracting(index -> index.get(2))
          .containsExactly("PRIMARY", "uid");
      assertThatThrownBy(() -> mirror.rows("SHOW CREATE SEQUENCE invoice_number"))
          .hasMessageContaining("doesn't exist");
      assertThat(mirror.column("SHOW TABLE STATUS")).contains("account").doesNotContain("invoice");
      assertThat(mirror.column("SELECT schema_name FROM information_schema.schemata"))
          .containsExactlyInAnyOrder(DB.name(), "information_schema");
    }
  }

  @Test
  void schemaIsBrowsedWithoutTheServer(@TempDir Path folder) throws IOException, SQLException {
    DB.openMirror("dataDir=" + folder).sync().close();
    try (Mirror offline = DB.openMirror("dataDir=" + folder, "offline=true")) {
      assertBrowsesAsMariaDb(offline);
      assertThat(generatedColumns(offline)).isEqualTo(generatedColumns(DB.mysql()));
      for (String sql :
          List.of("DESCRIBE account", "SHOW INDEX FROM account", "SHOW TABLE STATUS")) {
        assertThat(offline.column(sql)).containsExactlyInAnyOrderElementsOf(DB.mysql().column(sql));
      }
      assertThatThrownBy(() -> offline.rows("SELECT column_type FROM information_schema.columns"))
          .hasMessageContaining("COLUMNS.COLUMN_TYPE, and it is lost or paused");
    }
  }

  @Test
  void schemaIsBrowsedDuringAPauseAndToldInFullAfterIt(@TempDir Path folder)
      throws IOException, SQLException {
    String all =
        "SELECT * FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'price'";
    try (Mirror mirror = DB.openMirror("dataDir=" + folder).sync()) {
      alterSource(mirror, "PAUSE", "paused");
      assertBrowsesAsMariaDb(mirror);
      assertThatThrownBy(() -> mirror.rows(all)).hasMessageContaining("lost or paused");
      alterSource(mirror, "RESUME", "running");
      mirror.assertSameRows(DB.mysql(), all);
      alterSource(mirror, "PAUSE", "paused");
      assertBrowsesAsMariaDb(mirror);
    }
  }

  @Test
  void declaredTablesAreDescribed(@TempDir Path folder) throws SQLException {
    try (Mirror mirror = DB.openMirror("dataDir=" + folder).sync()) {
      mirror.run(
          "CREATE CONNECTION c TO MYSQL (HOST '%s', PORT %d, USER '%s', PASSWORD '%s')"
              .formatted(
                  DB.server().host(), DB.server().port(), MySqlServer.USER, MySqlServer.PASSWORD),
          "CREATE SOURCE s FROM MYSQL CONNECTION c",
          "CREATE TABLE cost FROM SOURCE s (REFERENCE %s.price) WITH (EXCLUDE COLUMNS (amount))"
              .formatted(DB.name()));
      assertThat(mirror.column("SHOW TABLES")).contains("account", "cost");
      assertThat(mirror.column("DESCRIBE cost")).containsExactly("sku");
      assertThat(
              mirror.column(
                  "SELECT column_name FROM information_schema.columns WHERE table_name = 'cost'"))
          .containsExactly("sku");
    }
  }

  private static void alterSource(Mirror mirror, String action, String status) throws SQLException {
    mirror.run("ALTER SOURCE mz_source " + action);
    Await.until("the status " + status, () -> status.equals(mirror.status()));
  }

  private static void assertBrowsesAsMariaDb(Mirror mirror) throws IOException, SQLException {
    for (String sql : Company.resource("mariadb-browsing.txt").lines().toList()) {
      assertThat(mirror.rows(sql)).as(sql).isEqualTo(DB.mysql().rows(sql));
    }
  }

  private static List<String> generatedColumns(Session session) throws SQLException {
    var names = new ArrayList<String>();
    try (ResultSet columns =
        session.connection().getMetaData().getColumns(DB.name(), null, "%", "%")) {
      while (columns.next()) {
        if (columns.getString("IS_GENERATEDCOLUMN").equals("YES")) {
          names.add(columns.getString("COLUMN_NAME"));
        }
      }
    }
    return names;
  }

  @Test
  void variablesGoByMariaDbsNames() throws SQLException {
    try (Session mariaDb = DB.connect();
        Mirror mirror = DB.openMirror()) {
      for (Session session : List.of(mariaDb, mirror)) {
        session.run(
            "SET tx_isolation = 'READ-COMMITTED', max_statement_time = 9.5, max_recursive_iterations = 7",
            "SET SESSION TRANSACTION READ ONLY");
      }
      mirror.assertSameRows(
          mariaDb,
          "SELECT @@tx_isolation, @@tx_read_only, @@max_statement_time, @@max_recursive_iterations");
      mirror.assertSameRows(mariaDb, "SHOW VARIABLES LIKE 'tx%'");
    }
  }
}
