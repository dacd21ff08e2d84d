package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions whose result depends on the session, or on the parameters of one execution. */
class SessionSettingsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void createTable() throws SQLException, IOException {
    ExpressionOracle.createTable(DB);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          div_precision_increment = 9; d / 7 * 3
          div_precision_increment = 0; AVG(ti)
          default_week_format = 3; WEEK(dt)
          default_week_format = 3; WEEK(dt, NULL)
          default_week_format = 3; YEARWEEK(dt)
          default_week_format = 3; EXTRACT(WEEK FROM '2021-01-01')
          group_concat_max_len = 7; GROUP_CONCAT(ch ORDER BY id)
          sql_mode = 'NO_UNSIGNED_SUBTRACTION'; tu - 201
          sql_mode = ''; CAST(sd AS DATE)
          sql_mode = ''; dt = '0000-00-00'
          sql_mode = ''; STR_TO_DATE('2020', '%Y')
          sql_mode = 'ALLOW_INVALID_DATES'; DATE('2020-02-30')
          sql_mode = 'ALLOW_INVALID_DATES'; dt > '2020-02-30'
          sql_mode = 'NO_BACKSLASH_ESCAPES'; ch LIKE 'a\\%'
          sql_mode = 'REAL_AS_FLOAT'; CAST(d AS REAL)
          time_zone = '-08:30'; UNIX_TIMESTAMP(dtm)
          time_zone = '-08:30'; UNIX_TIMESTAMP(ts)
          time_zone = '+13:00'; FROM_UNIXTIME(i)
          time_zone = '+13:00'; CAST('2020-02-29 13:14:15+02:00' AS DATETIME)
          time_zone = '+13:00'; TIMESTAMPDIFF(HOUR, UTC_TIMESTAMP(), NOW())
          collation_connection = 'utf8mb4_bin'; MONTHNAME(dt) = 'february'
          @v = 1.50; @v * 2
          @v = 'Ab'; @v = ch
          @v = DATE '2020-02-29'; @v + 0
          @v = NULL; @v
          """)
  void followsTheSessionAsMySqlDoes(String assignment, String expression) throws SQLException {
    String sql = "SELECT " + expression + " FROM t";
    try (var mysql = DB.connect();
        var mirror = DB.openMirror()) {
      // Runs first under the defaults, so that a stale plan would show.
      Outcome.of(mirror.connection(), sql);
      mysql.run("SET " + assignment);
      mirror.run("SET " + assignment);
      assertThat(Outcome.of(mirror.connection(), sql))
          .isEqualTo(Outcome.of(mysql.connection(), sql));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i = ?",
        "b = ?",
        "y = ?",
        "dt >= ?",
        "tm = ?",
        "e = ?",
        "s LIKE ?",
        "i IN (?, 0)",
        "d + ?",
        "d BETWEEN 0 AND ?",
        "ROUND(d, ?)",
        "IFNULL(i, ?)",
        "UNIX_TIMESTAMP(?)",
        "dt + INTERVAL ? DAY",
        "STR_TO_DATE(sd, ?)",
        "CAST(? AS DATETIME)",
        "-?"
      })
  void parameterActsAsTheLiteralThatConnectorJSends(String expression) throws SQLException {
    String sql = "SELECT " + expression + " FROM t";
    List<Object> values =
        List.of(
            17,
            1,
            -7,
            20L,
            new BigDecimal("12.35"),
            2.5,
            true,
            "17",
            "19",
            "a",
            "%Y-%m-%d",
            "2020-02-29",
            "10:11:12",
            LocalDate.of(2021, 1, 3));
    try (PreparedStatement mysql = DB.mysql().connection().prepareStatement(sql);
        PreparedStatement mirror = DB.mirror().connection().prepareStatement(sql)) {
      for (Object value : values) {
        mysql.setObject(1, value);
        mirror.setObject(1, value);
        assertThat(Outcome.of(mirror::executeQuery))
            .as("with %s", value)
            .isEqualTo(Outcome.of(mysql::executeQuery));
      }
    }
  }

  @Test
  void queryTimeoutEndsASleep() throws SQLException {
    try (Statement statement = DB.mirror().connection().createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery("SELECT SLEEP(600)").next())
          .isInstanceOf(SQLTimeoutException.class);
    }
  }

  @Test
  void nestingThatWouldDoubleTheWorkAtEachLevelIsRefused() throws SQLException {
    String nested = "NULLIF(".repeat(40) + "i" + ", 1)".repeat(40);
    assertThat(Outcome.of(DB.mirror().connection(), "SELECT " + nested + " FROM t"))
        .isEqualTo(Outcome.REFUSED);
  }
}
