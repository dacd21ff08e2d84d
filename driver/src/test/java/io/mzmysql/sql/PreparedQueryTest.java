package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That a cached query keeps nothing from an earlier run, and follows whatever it depends on. */
class PreparedQueryTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createTable() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, g INT, price DECIMAL(6,3), day DATE)",
        "INSERT INTO t VALUES (1, 1, 1.255, '2024-01-31'), (2, 1, 2.5, '2024-02-01'), (3, 2, NULL, '2025-02-02')");
  }

  @Test
  void argumentsActAsLiteralsWhateverCameBefore() throws SQLException {
    for (Object id : Arrays.asList(1, 3L, "2", "2x", new BigDecimal("2.0"), 1.5, null, 2)) {
      assertSame("SELECT id FROM t WHERE id = ? OR ? IS NULL", id, id);
      assertSame("SELECT id FROM t WHERE g IN (SELECT g FROM t WHERE id > ?) ORDER BY id", id);
    }
    for (int number : List.of(2, 1, 2)) {
      assertSame(
          "SELECT ROUND(price, ?) FROM t ORDER BY id DESC LIMIT ?, ?", number, number - 1, number);
      assertSame("SELECT -id, id FROM t ORDER BY ?", number);
    }
    for (String format : List.of("%Y", "%m")) {
      assertSame(
          "SELECT DATE_FORMAT(day, ?), COUNT(*) FROM t GROUP BY DATE_FORMAT(day, ?) ORDER BY 1",
          format,
          format);
    }
  }

  @Test
  void statementsThatShareAPlanKeepTheirOwnValues() throws SQLException {
    db.run(
        "CREATE TABLE k (id BIGINT PRIMARY KEY, name VARCHAR(9), old CHAR(3) CHARSET latin1, at TIME,"
            + " y YEAR, size ENUM('s', '7'), raw VARBINARY(3), KEY (name), KEY (old))",
        "INSERT INTO k VALUES (7, 'é', 'é', 7, 7, '7', 'é'), (0, '7', '7', 0, 0, 's', '7'),"
            + " (9007199254740993, 'it''s', '', '10:00', 2007, NULL, '')");
    for (String column : List.of("id", "name", "old", "at", "y", "size", "raw")) {
      for (String value :
          List.of(
              "'7'",
              "'E'",
              "'é'",
              "'it''s'",
              "''",
              "'10:00'",
              "'9007199254740992'",
              "7",
              "'7' ''")) {
        assertSame(
            "SELECT id FROM k WHERE " + column + " = " + value + " ORDER BY id DESC LIMIT 5");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/* trace # */ SELECT id FROM t WHERE id = # AND g IS NOT NULL /* # */",
        "SELECT id FROM t WHERE t.g IS NULL AND id = #; -- #",
        "SELECT id FROM t WHERE /*!50000 id = # */",
        "/*!50000 SELECT id */ FROM t WHERE id = # /*!99999 AND g = 0 */",
        "SELECT id FROM t WHERE id = # /*!50000 AND g = 1 */"
      })
  void lookupsWithCommentsAndNullTestsKeepTheirOwnValues(String sql) throws SQLException {
    for (int id = 0; id < 4; id++) {
      db.assertSameRows(sql.replace("#", Integer.toString(id)));
    }
  }

  @Test
  void subqueriesAndHashTablesAreComputedAgainForEachRun() throws SQLException {
    String sql =
        "SELECT id, (SELECT MAX(id) FROM t), (SELECT COUNT(*) FROM t b WHERE b.g = a.g) FROM t a ORDER BY id";
    assertSame(sql);
    db.run("INSERT INTO t (id, g) VALUES (4, 2)");
    assertSame(sql);
  }

  @Test
  void statementFollowsItsTableThroughDdl() throws SQLException {
    try (PreparedStatement statement =
        db.mirror().connection().prepareStatement("SELECT * FROM t WHERE g = 1")) {
      for (String ddl :
          List.of(
              "ALTER TABLE t ADD note CHAR(2) DEFAULT 'hi' FIRST, ADD KEY g (g)",
              "ALTER TABLE t DROP price, DROP KEY g",
              "ALTER TABLE t MODIFY g VARCHAR(5)",
              "TRUNCATE t")) {
        db.run(ddl);
        db.mirror().sync();
        assertThat(read(statement.executeQuery()))
            .isEqualTo(db.mysql().rows("SELECT * FROM t WHERE g = 1"));
      }
      db.run("DROP TABLE t");
      db.mirror().sync();
      assertThatThrownBy(statement::executeQuery).hasMessageContaining("doesn't exist");
    }
  }

  @Test
  void openResultKeepsItsStateWhileTheSameQueryRunsAgain() throws SQLException {
    String sql = "SELECT a.id, b.day FROM t a JOIN t b ON b.g = a.g ORDER BY a.id, b.id";
    List<List<@Nullable String>> before = db.mysql().rows(sql);
    try (PreparedStatement statement = db.mirror().sync().connection().prepareStatement(sql);
        ResultSet open = statement.executeQuery()) {
      db.run("DELETE FROM t WHERE id = 2", "ALTER TABLE t DROP price");
      db.assertSameRowsInOrder(sql);
      assertThat(read(open)).isEqualTo(before);
    }
  }

  @Test
  void oneQueryServesManyConnectionsAtOnce() throws SQLException {
    String sql =
        "SELECT a.g, SUM(b.id) FROM t a JOIN t b ON b.g = a.g WHERE a.id >= ? GROUP BY a.g ORDER BY 2";
    var expected = List.of(run(db.mysql(), sql, 1), run(db.mysql(), sql, 3));
    var sessions = List.of(db.openMirror(), db.openMirror(), db.openMirror(), db.openMirror());
    IntStream.range(0, sessions.size())
        .parallel()
        .forEach(
            n -> {
              for (int i = 0; i < 300; i++) {
                assertThat(run(sessions.get(n), sql, 1 + n % 2 * 2)).isEqualTo(expected.get(n % 2));
              }
            });
  }

  @Test
  void queryFollowsTheSessionsModeAndZone() throws SQLException {
    db.run(
        "CREATE TABLE s (at TIMESTAMP PRIMARY KEY)",
        "INSERT INTO s VALUES ('2024-01-01 00:00:00'), ('2024-01-01 05:00:00')");
    for (String setting :
        List.of(
            "time_zone = '+05:00'",
            "sql_mode = 'ANSI'",
            "time_zone = '-01:00'",
            "sql_mode = 'HIGH_NOT_PRECEDENCE'")) {
      db.run("SET " + setting);
      db.mirror().run("SET " + setting);
      assertSame("SELECT \"at\", 1 || 0, NOT 1 + 1 FROM s WHERE at <= '2024-01-01 05:00:00'");
    }
    assertSame("SELECT g, id > 0 FROM t GROUP BY g ORDER BY g");
  }

  @Test
  void instantsInARepeatedHourStayApart() throws SQLException {
    db.run(
        "CREATE TABLE s (id INT PRIMARY KEY, at TIMESTAMP(1))",
        "INSERT INTO s VALUES (1, '2024-10-27 01:10:00.5'), (2, '2024-10-27 00:50:00'), (3, NULL)");
    Session berlin = db.openMirror("connectionTimeZone=Europe/Berlin").sync();
    String sql = "SELECT id, UNIX_TIMESTAMP(at) FROM s ORDER BY at";
    assertSame(sql);
    assertThat(berlin.rows(sql)).isEqualTo(db.mysql().rows(sql));
    assertThat(berlin.column("SELECT TIME(at) FROM s WHERE at > '2024-10-27 02:00' ORDER BY at"))
        .containsExactly("02:50:00.0", "02:10:00.5");
    db.run("INSERT INTO s VALUES (4, '2024-10-27 00:10:00.5')");
    berlin.run("CALL mz_sync()");
    for (String inAnyZone :
        List.of(
            "SELECT GROUP_CONCAT(id ORDER BY at) FROM s",
            "SELECT id, RANK() OVER (ORDER BY at) FROM s ORDER BY id",
            "SELECT id FROM (SELECT * FROM s) d ORDER BY at")) {
      assertThat(berlin.rows(inAnyZone)).as(inAnyZone).isEqualTo(db.mysql().rows(inAnyZone));
    }
    assertThatThrownBy(() -> berlin.rows("SELECT at FROM s UNION SELECT at FROM s"))
        .hasMessageContaining("daylight saving");
  }

  private void assertSame(String sql, @Nullable Object... arguments) throws SQLException {
    assertThat(run(db.mirror().sync(), sql, arguments))
        .as("%s with %s", sql, Arrays.toString(arguments))
        .isEqualTo(run(db.mysql(), sql, arguments));
  }

  private static List<List<@Nullable String>> run(
      Session session, String sql, @Nullable Object... arguments) {
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setObject(i + 1, arguments[i]);
      }
      return read(statement.executeQuery());
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  private static List<List<@Nullable String>> read(ResultSet result) throws SQLException {
    var rows = new ArrayList<List<@Nullable String>>();
    while (result.next()) {
      var row = new ArrayList<@Nullable String>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(result.getString(i));
      }
      rows.add(row);
    }
    return rows;
  }
}
