package io.mzmysql.jdbc.meta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SHOW, DESCRIBE and information_schema, beside MySQL's. */
class ShowTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void createSchema() throws SQLException {
    VariedSchema.create(DB);
    DB.run(
        "CREATE TABLE typed (id INT PRIMARY KEY, a INT DEFAULT (1+1), g INT AS (a*2), CHECK (a>0), KEY ((a+g))) PARTITION BY RANGE (id) (PARTITION p0 VALUES LESS THAN (5))",
        "ALTER TABLE typed ADD PARTITION (PARTITION p1 VALUES LESS THAN (9))",
        "SET time_zone = '+03:00'",
        "ALTER TABLE typed ADD t TIMESTAMP DEFAULT '2020-01-01 10:00:00'",
        "SET time_zone = DEFAULT",
        "CREATE FUNCTION twice(n INT) RETURNS INT DETERMINISTIC RETURN 2 * n",
        "CREATE TRIGGER stamp BEFORE INSERT ON typed FOR EACH ROW SET NEW.a = 1",
        "CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY DISABLE DO SELECT 1");
    DB.mirror().sync();
  }

  private static List<String> lines(Session session, String sql) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      return Results.lines(statement.executeQuery(sql.replace("$db", DB.name())));
    }
  }

  private static void assertSame(String sql) throws SQLException {
    assertThat(lines(DB.mirror(), sql)).as(sql).containsExactlyElementsOf(lines(DB.mysql(), sql));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DESCRIBE %s",
        "show full columns from %s",
        "SHOW INDEX IN %s IN $db",
        "SHOW CREATE TABLE $db.%s"
      })
  void eachTableIsShownAsMySqlShowsIt(String statement) throws SQLException {
    for (String table : VariedSchema.NAMES) {
      assertSame(statement.formatted(Quote.name(table)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SHOW TABLES",
        "SHOW FULL TABLES FROM $db LIKE '%h%'",
        "SHOW FULL TABLES WHERE Table_type <> 'VIEW' AND Tables_in_$db <> 'CHILD'",
        "SHOW DATABASES LIKE '$db'",
        "SHOW TABLE STATUS LIKE '%e%t%'",
        "SHOW FIELDS FROM every_type LIKE 'T_'",
        "SHOW COLUMNS FROM every_type WHERE `Null` = 'no' OR `Default` IS NOT NULL",
        "SHOW KEYS FROM child WHERE Key_name = 'BY_CODE' OR Seq_in_index > 1",
        "EXPLAIN parent co_e",
        "SHOW CREATE VIEW v",
        "SHOW CREATE TABLE typed",
        "SHOW CREATE DATABASE $db",
        "SHOW CREATE FUNCTION twice",
        "SHOW TRIGGERS LIKE 'ty%'",
        "SHOW EVENTS",
        "SHOW FUNCTION STATUS WHERE Db = DATABASE()",
        "SHOW ENGINES",
        "SHOW GRANTS FOR CURRENT_USER()",
        "SHOW GLOBAL STATUS LIKE 'Innodb_page_size'",
        "SHOW COLLATION WHERE Charset = 'latin1'",
        "SHOW CHARACTER SET LIKE 'utf%'",
        "SELECT table_name FROM INFORMATION_SCHEMA.Tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' ORDER BY 1",
        "SELECT c.column_name, k.referenced_table_name FROM information_schema.columns c JOIN information_schema.key_column_usage k USING (table_schema, table_name, column_name) WHERE c.table_schema = '$db' AND k.table_name = 'child' ORDER BY 1, 2"
      })
  void filteredListsAreMySqls(String sql) throws SQLException {
    assertSame(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schemata WHERE schema_name",
        "tables WHERE table_schema",
        "routines WHERE routine_schema",
        "parameters WHERE specific_schema",
        "triggers WHERE trigger_schema",
        "events WHERE event_schema",
        "partitions WHERE table_schema",
        "view_table_usage WHERE view_schema",
        "columns WHERE table_schema",
        "statistics WHERE table_schema",
        "views WHERE table_schema",
        "table_constraints WHERE table_schema",
        "key_column_usage WHERE table_schema",
        "referential_constraints WHERE constraint_schema",
        "check_constraints WHERE constraint_schema"
      })
  void informationSchemaHasMySqlsRows(String tableAndFilter) throws SQLException {
    String sql = "SELECT * FROM information_schema." + tableAndFilter + " = '$db'";
    assertThat(lines(DB.mirror(), sql)).containsExactlyInAnyOrderElementsOf(lines(DB.mysql(), sql));
  }

  @Test
  void onlyShowCreateTableGivesTimestampDefaultsInTheSessionsZone() throws SQLException {
    try (Session mysql = DB.connect();
        Mirror mirror = DB.openMirror()) {
      mysql.run("SET time_zone = '+09:00'");
      mirror.run("SET time_zone = '+09:00'");
      for (String sql : List.of("DESC every_type ts", "SHOW CREATE TABLE every_type")) {
        assertThat(lines(mirror, sql)).isEqualTo(lines(mysql, sql));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DESC missing",
        "SHOW TABLES FROM missing",
        "SHOW INDEX FROM missing.t",
        "SHOW CREATE VIEW child",
        "SHOW COLUMNS child",
        "SHOW TABLES WHERE missing"
      })
  void errorsAreMySqls(String sql) {
    SQLException expected = catchThrowableOfType(SQLException.class, () -> lines(DB.mysql(), sql));
    SQLException found = catchThrowableOfType(SQLException.class, () -> lines(DB.mirror(), sql));
    assertThat(found.getErrorCode() + found.getSQLState())
        .isEqualTo(expected.getErrorCode() + expected.getSQLState());
  }

  @Test
  void tableThatTheMirrorDoesNotHoldIsRefusedByName() {
    assertThatThrownBy(() -> lines(DB.mirror(), "SELECT * FROM information_schema.innodb_trx"))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("information_schema.innodb_trx");
  }

  @Test
  void whatIsNotMirroredStaysOutOfMySqlsLists() throws SQLException {
    try (Mirror mirror = DB.openMirror("excludeTables=typed")) {
      assertThat(mirror.rows("SELECT * FROM information_schema.triggers")).isEmpty();
      assertThat(mirror.rows("SHOW TRIGGERS")).isEmpty();
      assertThat(mirror.column("SELECT routine_name FROM information_schema.routines"))
          .containsExactly("twice");
    }
  }

  @Test
  void withoutMySqlDefinitionsAreTheMirrorsAndItsOwnListsFail() throws SQLException {
    try (Mirror mirror = DB.openMirror("sourceName=paused", "allowsQueryWhenMysqlLost=true")) {
      mirror.sync().run("ALTER SOURCE paused PAUSE");
      Await.until(
          "the pause",
          () -> mirror.value("SELECT status FROM mz_internal.mz_source_statuses").equals("paused"));

      assertThat(lines(mirror, "SHOW CREATE TABLE parent").get(1))
          .contains("CREATE TABLE `parent`");
      assertThat(mirror.number("SELECT COUNT(data_length) FROM information_schema.tables"))
          .isZero();
      assertThatThrownBy(() -> mirror.rows("SHOW TRIGGERS")).hasMessageContaining("lost or paused");
    }
  }
}
