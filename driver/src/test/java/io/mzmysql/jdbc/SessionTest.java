package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final String NAMES =
      "SELECT @@character_set_client, @@character_set_connection, @@collation_connection, COLLATION('a'), 'a' = 'A'";

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP)",
        "INSERT INTO t VALUES (1, '2024-07-01 12:00:00'), (2, '2024-01-01 12:00:00')");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "useUnicode=true",
        "characterEncoding=utf8",
        "characterEncoding=ISO-8859-1",
        "connectionCollation=utf8mb4_bin",
        "sessionVariables=sql_mode='ANSI';time_zone='-02:00'"
      })
  void aSessionStartsAsConnectorJsDoes(String option) throws Exception {
    try (var both = new Drivers(DB, option)) {
      both.compareStatements(
          NAMES,
          "SELECT @@sql_mode, @@time_zone, @@autocommit, @@transaction_isolation, @@session.transaction_read_only, @@character_set_results",
          "SELECT @@character_set_database, @@collation_database, @@version, @@GLOBAL.gtid_mode, @@max_allowed_packet, @@long_query_time, @@init_file",
          "SELECT DATABASE(), CURRENT_USER(), USER(), VERSION()",
          "SELECT @@no_such_variable");
      both.compare(
          "state",
          c ->
              List.of(
                  c.getAutoCommit(),
                  c.getTransactionIsolation(),
                  c.isReadOnly(),
                  c.getCatalog(),
                  "" + c.getSchema(),
                  c.getHoldability()));
    }
  }

  @Test
  void settingsHaveMysqlsEffect() throws Exception {
    String times = "SELECT CAST(at AS CHAR), @@time_zone FROM t ORDER BY id";
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SET time_zone = '+5:30'",
          times,
          "set @@SESSION.Time_Zone := '-08:00';",
          times,
          "SET time_zone = DEFAULT",
          times,
          "SET time_zone = 'Nowhere'",
          "SET sql_mode = 'ansi_quotes,no_backslash_escapes'",
          "SELECT \"id\", 'a\\n', @@sql_mode FROM t ORDER BY 1",
          "SET SESSION sql_mode = (SELECT CONCAT(@@sql_mode, ',PIPES_AS_CONCAT'))",
          "SELECT 1 || 2",
          "SET sql_mode = TRADITIONAL",
          "SELECT @@sql_mode",
          "SET sql_mode = 'WRONG'",
          "SET sql_mode = ''",
          "SET NAMES utf8mb4 COLLATE utf8mb4_bin",
          NAMES,
          "SET NAMES 'utf8'",
          NAMES,
          "SET NAMES utf8mb4 COLLATE latin1_bin",
          "SET NAMES nothing",
          "/*!40101 SET NAMES utf8mb4 */",
          NAMES,
          "SET group_concat_max_len = 1, div_precision_increment = 1 + 1",
          "SELECT GROUP_CONCAT(id, id ORDER BY id), 1 / 3, @@group_concat_max_len FROM t",
          "SET div_precision_increment = 'a'",
          "SET autocommit = OFF, foreign_key_checks = 0, net_write_timeout = 600",
          "SELECT @@autocommit, @@foreign_key_checks, @@net_write_timeout, @@global.net_write_timeout",
          "SET autocommit = 2",
          "SET time_zone = '+01:00', no_such_variable = 1",
          times,
          "SET",
          "SET time_zone");
      assertThat(both.mirror.getAutoCommit()).isFalse();
    }
  }

  @Test
  void variablesTakeARowAndFeedPreparedStatements() throws Exception {
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SELECT MAX(id), 'x' INTO @a, @b FROM t",
          "SELECT id FROM t WHERE id < 0 INTO @a",
          "SELECT @a, @b",
          "SELECT 1 INTO @a, @b",
          "SELECT * FROM (SELECT 1 UNION SELECT 2) u INTO @c",
          "SET @sql = CONCAT('SELECT id FROM t WHERE id <= ? ', 'ORDER BY id LIMIT ?'), @n = 1",
          "PREPARE s FROM @sql",
          "EXECUTE S USING @a, @n",
          "EXECUTE s",
          "DEALLOCATE PREPARE s",
          "EXECUTE s",
          "PREPARE s FROM 'SELECT FROM'");
    }
  }

  @Test
  void localeAndSelectLimitShapeResults() throws Exception {
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SET lc_time_names = 'nowhere'",
          "SET lc_time_names = 'DE_de'",
          "SELECT @@lc_time_names, DATE_FORMAT('2024-03-03', '%W %a %M %b'), MONTHNAME('2024-12-01'), DAYNAME('2024-12-03'), DAYNAME('2024-12-03') + 0",
          "SET sql_select_limit = 1",
          "SELECT 1 UNION SELECT 2",
          "SELECT 1 UNION SELECT 2 LIMIT 2",
          "SET sql_select_limit = DEFAULT",
          "SELECT 1 UNION SELECT 2",
          "SET block_encryption_mode = 'aes-256-cbc'",
          "SELECT HEX(AES_ENCRYPT('a', 'key', REPEAT('v', 17)))",
          "SELECT AES_ENCRYPT('a', 'key', 'short')");
    }
  }

  @Test
  void userVariablesKeepTheirValuesAndTypes() throws Exception {
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SET @a = 1, @B := 'text', @c = 1.5, @d = (SELECT MAX(id) FROM t), @e = NULL, @f = DATE '2024-01-31', @g = 1e0, @h = x'41'",
          "SELECT @a, @b, @c + 0 = 1.5, @d, @e, @f, @g, @h, @never",
          "SET @a = @a + 1, @b = @a",
          "SELECT @a, @b",
          "SELECT id FROM t WHERE id = @a",
          "SET @a = 1",
          "SELECT id FROM t WHERE id = @a",
          "SET @old = @@time_zone, time_zone = '+02:00'",
          "SET time_zone = @old",
          "SELECT @@time_zone",
          "DO 1 + 1");
    }
  }

  @Test
  void showGivesVariablesAndTheLastError() throws Exception {
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SET time_zone = '+02:00'",
          "SHOW VARIABLES LIKE 'TIME\\_zone'",
          "SHOW GLOBAL VARIABLES LIKE 'time_zone'",
          "SHOW SESSION VARIABLES LIKE 'lower_case%'",
          "SHOW VARIABLES WHERE Variable_name IN ('autocommit', 'version') AND Value <> ''",
          "SHOW WARNINGS",
          "SET time_zone = 'Nowhere'",
          "SHOW WARNINGS",
          "SHOW ERRORS",
          "SELECT @@error_count, @@warning_count");
    }
  }

  @Test
  void useChangesTheDatabaseOfLaterAndPreparedStatements() throws Exception {
    try (var other = new TestDatabase()) {
      other.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (9)");
      var mirror = DB.openMirror("databases=" + other.name());
      var prepared = mirror.connection().prepareStatement("SELECT MAX(id) FROM t");
      mirror.run("USE " + other.name());
      assertThat(mirror.connection().getCatalog()).isEqualTo(other.name());
      assertThat(Drivers.rows(prepared.executeQuery())).containsExactly("Integer 9");
      mirror.connection().setCatalog(DB.name());
      assertThat(mirror.value("SELECT MAX(id) FROM t")).isEqualTo("2");
      assertThatThrownBy(() -> DB.mirror().run("USE " + other.name()))
          .hasMessageContaining("databases")
          .hasFieldOrPropertyWithValue("errorCode", 1049);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET sql_select_limit = 0",
        "SET sql_mode = 'PAD_CHAR_TO_FULL_LENGTH'",
        "SET ROLE ALL",
        "SET NAMES binary",
        "SET timestamp = 1",
        "CALL my_procedure(1)",
        "SUBSCRIBE TO (SELECT 1)",
        "LOCK TABLES t READ",
        "OPTIMIZE TABLE t"
      })
  void whatCannotKeepItsMeaningIsRefused(String sql) {
    assertThatThrownBy(() -> DB.mirror().run(sql))
        .isInstanceOf(SQLFeatureNotSupportedException.class);
  }
}
