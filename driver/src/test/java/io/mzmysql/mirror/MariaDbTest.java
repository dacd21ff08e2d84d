package io.mzmysql.mirror;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MariaDbTest {
  @RegisterExtension final TestDatabase db = new TestDatabase(ServerKind.MARIADB);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM t FOR SYSTEM_TIME ALL      | FOR SYSTEM_TIME
          SELECT NEXTVAL(s)                        | NEXTVAL
          SELECT NEXT VALUE FOR s                  | NEXT VALUE FOR
          SELECT JSON_SET(j, '$.a', id) FROM t     | JSON_SET on MariaDB
          SELECT JSON_VALUE(j, '$.a') FROM t       | a name that an object has twice
          SELECT id FROM t WHERE u = 1             | COMPARISON with these operands (uuid, bigint)
          SELECT id FROM t WHERE row_start > j     | text as a date or time
          SELECT id FROM t GROUP BY id DESC        | GROUP BY
          SELECT a FROM t                          | a byte above 127 in ascii text
          """)
  void whatHasAnotherMeaningIsRefusedByName(String sql, String name) throws SQLException {
    db.run(
        "CREATE SEQUENCE s",
        "CREATE TABLE t (id INT PRIMARY KEY, u UUID, j JSON, a CHAR(1) CHARSET ascii) WITH SYSTEM VERSIONING",
        "INSERT INTO t VALUES (1, UUID(), '{\"a\": 1, \"a\": 2}', x'80')");
    assertThatThrownBy(() -> db.mirror().rows(sql))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining(name);
  }

  @Test
  void sessionHasMariaDbsModesCommentsAndOrderOfGroups() throws SQLException {
    db.run("CREATE TABLE t (a VARCHAR(3))", "INSERT INTO t VALUES ('b'), ('c'), ('A'), (NULL)");
    db.assertSameRowsInOrder("SELECT a, COUNT(*) FROM t GROUP BY a");
    db.assertSameRows("SELECT 1 /*!80000 + 1 */ /*M!100100 + 10 */ /*!50001 + 100 */ AS n");
    for (Session session : List.of(db.mysql(), db.mirror())) {
      session.run("SET sql_mode = 'ANSI,TRADITIONAL'", "SET NAMES utf8mb4");
    }
    db.assertSameRows("SELECT @@sql_mode, @@collation_connection, VERSION()");
    assertThatThrownBy(() -> db.mirror().run("SET sql_mode = 'ORACLE'"))
        .hasMessageContaining("sql_mode ORACLE");
  }

  @Test
  void uuidColumnOfAnEarlyReleaseKeepsItsOrderUntilItIsRebuilt() throws Exception {
    db.run("CREATE TABLE t (u UUID PRIMARY KEY)", "FLUSH TABLES t");
    Path definition = Path.of(db.mysql().value("SELECT @@datadir"), db.name(), "t.frm");
    try (var file = new RandomAccessFile(definition.toFile(), "rw")) {
      file.seek(51); // The release that made the table.
      file.writeInt(Integer.reverseBytes(10_11_04));
    }
    String insert = "INSERT INTO t VALUES ('%s-7c3a-7d4e-9a1b-%s')";
    db.run(insert.formatted("018f6b1e", "ff3d4e5f6a7b"));
    db.mirror().sync();
    db.run(insert.formatted("028f6b1e", "003d4e5f6a7b"));
    String sql = "SELECT u, u < '028f6b1e-7c3a-7d4e-9a1b-003d4e5f6a7b' FROM t ORDER BY u";
    assertThat(db.mysql().column(sql).get(0)).startsWith("02");
    db.assertSameRowsInOrder(sql);
    db.run("ALTER TABLE t FORCE");
    assertThat(db.mysql().column(sql).get(0)).startsWith("01");
    db.assertSameRowsInOrder(sql);
  }

  @Test
  void columnsAreDescribedInMariaDbsWords() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT(5) PRIMARY KEY, u UUID, j JSON, s CHAR(2) DEFAULT 'a', at TIMESTAMP DEFAULT NOW())"
            + " WITH SYSTEM VERSIONING",
        "CREATE VIEW v AS SELECT id, u FROM t");
    for (String sql :
        List.of(
            "DESCRIBE t",
            "SHOW CREATE TABLE t",
            "SHOW FULL TABLES",
            """
            SELECT table_name, column_name, data_type, column_type, column_default, extra, collation_name
            FROM information_schema.columns WHERE table_schema = DATABASE()""")) {
      db.assertSameRows(sql);
    }
  }

  @Test
  void tablesWhoseRowsAreNotAllLoggedFailAlone() throws SQLException {
    db.run(
        "CREATE TABLE people (id INT PRIMARY KEY, born DATE, age INT AS (YEAR(CURDATE()) - YEAR(born)))",
        """
        CREATE TABLE exact (id INT, s BIGINT UNSIGNED AS ROW START, e BIGINT UNSIGNED AS ROW END,
          PERIOD FOR SYSTEM_TIME (s, e)) WITH SYSTEM VERSIONING""",
        "INSERT INTO people (id, born) VALUES (1, '2000-01-01')");
    assertThatThrownBy(() -> db.mirror().rows("SELECT id FROM people"))
        .hasMessageContaining("virtual column `age`");
    assertThatThrownBy(() -> db.mirror().rows("SELECT id FROM exact"))
        .hasMessageContaining("by transaction ids");
    assertThat(db.openMirror("excludeColumns=people.age").rows("SELECT * FROM people"))
        .containsExactly(row(1, "2000-01-01"));
  }

  @Test
  void uuidKeysSurviveARestartAndAreFoundByParameters(@TempDir Path folder) throws SQLException {
    db.run(
        "CREATE TABLE t (u UUID PRIMARY KEY, n INT, a INET6 DEFAULT '::1') WITH SYSTEM VERSIONING",
        "INSERT INTO t (u, n) SELECT INSERT(MD5(seq), 13, 1, seq % 8), seq FROM seq_1_to_9000");
    db.openMirror("dataDir=" + folder).sync().close();
    db.run("UPDATE t SET n = -n WHERE n % 7 = 0", "DELETE FROM t WHERE n % 5 = 0");
    Mirror mirror = db.openMirror("dataDir=" + folder);
    mirror.assertSameRowsInOrder(db.mysql(), "SELECT * FROM t ORDER BY u");
    assertThat(mirror.reloadedTables()).isEmpty();
    assertThat(mirror.rows("CALL mz_verify()")).containsExactly(row(db.name(), "t", 7200, 0, 0, 0));
    try (PreparedStatement lookup =
        mirror.connection().prepareStatement("SELECT n FROM t WHERE u = ?")) {
      lookup.setString(1, db.mysql().value("SELECT HEX(u) FROM t WHERE n = 3"));
      assertThat(first(lookup)).isEqualTo(3);
      lookup.setString(1, "no UUID");
      assertThat(first(lookup)).isNull();
    }
    mirror.close();
  }

  @Test
  void columnGrantsServeAPlainTableButNotAVersionedOne() throws SQLException {
    String user = db.name() + "_narrow";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret INT, u UUID DEFAULT UUID(), s CHAR(4) DEFAULT 'it''s',"
            + " g INT AS (id + 1) STORED INVISIBLE, at TIMESTAMP DEFAULT NOW() ON UPDATE NOW())",
        "CREATE TABLE v (id INT PRIMARY KEY, secret INT) WITH SYSTEM VERSIONING",
        "INSERT INTO t (id) VALUES (1)",
        "GRANT BINLOG MONITOR, REPLICATION SLAVE ON *.* TO " + user + " IDENTIFIED BY 'p'",
        "GRANT SELECT (id, u, s, g, at) ON t TO " + user,
        "GRANT SELECT (id) ON v TO " + user);
    Mirror mirror = db.openMirror("user=" + user, "password=p").sync();
    db.run("INSERT INTO t (id) VALUES (2)");
    mirror.assertSameRows(db.mysql(), "SELECT id, u, s, g, at FROM t");
    assertThat(mirror.reloadedTables()).doesNotContain("t");
    assertThatThrownBy(() -> mirror.rows("SELECT id FROM v"))
        .hasMessageContaining("SELECT on the whole table");
  }

  @Test
  void pollsAddNothingToTheBinlog() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    String[] options = Polled.options(db.server());
    String before = db.mysql().value("SELECT @@gtid_binlog_pos");
    db.openMirror(options).sync().sync().rows("CALL mz_verify()");
    assertThat(db.mysql().value("SELECT @@gtid_binlog_pos")).isEqualTo(before);
  }

  /** A tab sorts before the padding in the index, and after the end of the text in a comparison. */
  @ParameterizedTest
  @ValueSource(strings = {"capture=binlog", "capture=poll"})
  void charKeysUnderANoPadCollationLoseNoRows(String capture) throws SQLException {
    db.run(
        "CREATE TABLE t (a CHAR(4) COLLATE utf8mb4_nopad_bin, b INT, PRIMARY KEY (a, b))",
        "INSERT INTO t SELECT CONCAT('a', REPEAT('\\t', seq % 3)), seq FROM seq_1_to_3000");
    Mirror mirror = db.openMirror(capture, "rateLimiterRowCountPerSecond=20000").sync();
    db.run("DELETE FROM t WHERE b % 1000 = 0");
    mirror.sync().assertSameTables(db.mysql());
  }

  @Test
  void pollsSeeCurrentRowsOfEveryType() throws SQLException {
    db.run(
        "CREATE SEQUENCE s NOCACHE",
        "CREATE TABLE t (u UUID PRIMARY KEY, n INT, a INET4, j JSON) WITH SYSTEM VERSIONING",
        "INSERT INTO t SELECT UUID(), NEXTVAL(s), '1.2.3.4', '[1]' FROM seq_1_to_50");
    Mirror mirror = db.openMirror("capture=poll").sync();
    db.run("UPDATE t SET a = '4.3.2.1', n = NEXTVAL(s) WHERE n < 5", "DELETE FROM t WHERE n = 9");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  @Tag("slow")
  void oldTemporalFormatsAreReadUnderFullRowMetadata() throws Exception {
    try (MySqlServer server =
            MySqlServer.start(
                ServerKind.MARIADB, "--mysql56-temporal-format=OFF", "--binlog-row-metadata=FULL");
        TestDatabase old = new TestDatabase(server)) {
      old.run("SET sql_mode = ''");
      for (int digits = 0; digits <= 6; digits++) {
        old.run(
            "CREATE TABLE t%1$d (a TIME(%1$d), b DATETIME(%1$d), c TIMESTAMP(%1$d) NULL, n INT)"
                .formatted(digits));
      }
      Mirror mirror = old.mirror().sync();
      Mirror narrow = old.openMirror("excludeColumns=t5.a,t5.b,t5.c").sync();
      for (int digits = 0; digits <= 6; digits++) {
        old.run(
            """
            INSERT INTO t%d VALUES ('-838:59:59.999999', '9999-12-31 23:59:59.999999', '2038-01-19 03:14:07.999999', 1),
              ('-00:00:00.123456', '2020-00-00 01:02:03.123456', '1970-01-01 00:00:01.123456', 2),
              ('100:02:03.5', 0, 0, 3)"""
                .formatted(digits));
      }
      old.assertSameTables();
      narrow.assertSameRows(old.mysql(), "SELECT n FROM t5");
      assertThat(mirror.reloadedTables()).isEmpty();
      server.run("SET GLOBAL mysql56_temporal_format = ON");
      for (ReplicationCase each : MariaDbCasesTest.own()) {
        each.play(server);
      }
    }
  }

  @Test
  @Tag("slow")
  void sequenceNumbersOfSixtyFourBitsAreFollowed(@TempDir Path folder) throws Exception {
    try (MySqlServer server = MySqlServer.start(ServerKind.MARIADB);
        TestDatabase late = new TestDatabase(server)) {
      late.run("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)");
      for (String number : List.of("9223372036854775807", "18446744073709551000")) {
        try (Mirror mirror = late.openMirror("dataDir=" + folder).sync()) {
          late.run("SET gtid_seq_no = " + number, "INSERT INTO t VALUES ()");
          late.run("INSERT INTO t VALUES ()");
          mirror.assertSameTables(late.mysql());
          assertThat(mirror.reloadedTables()).isEmpty();
        }
        late.run("INSERT INTO t VALUES ()");
      }
      late.assertSameTables();
    }
  }

  private static Object first(PreparedStatement query) throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      return rows.next() ? rows.getObject(1) : null;
    }
  }
}
