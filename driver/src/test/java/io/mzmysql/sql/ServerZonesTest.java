package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server whose zone tables hold one zone, with other rules than Java's. */
@Tag("slow")
class ServerZonesTest {
  @AutoClose private static final MySqlServer SERVER = MySqlServer.start();
  @RegisterExtension static final TestDatabase DB = new TestDatabase(SERVER);

  @BeforeAll
  static void loadZone() throws SQLException {
    DB.run(
        "INSERT INTO mysql.time_zone VALUES (1, 'N')",
        "INSERT INTO mysql.time_zone_name VALUES ('Asia/Tokyo', 1), ('Head/Office', 1)",
        "INSERT INTO mysql.time_zone_transition_type VALUES (1, 0, 3600, 0, 'A'), (1, 1, 7200, 1, 'B')",
        "INSERT INTO mysql.time_zone_transition VALUES (1, 1585443617, 1), (1, 1603587600, 0)",
        "SET time_zone = '+00:00'",
        "CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP)",
        "INSERT INTO t VALUES (1, '2020-03-29 01:00:16'), (2, '2020-03-29 01:00:17'), (3, '2020-10-25 00:30:00'), (4, '2020-10-25 01:30:00'), (5, '2021-07-01')",
        "CREATE TABLE keyed (KEY (ts)) SELECT * FROM t",
        "INSERT INTO keyed VALUES (6, '2020-10-25 00:45:00')",
        "SET time_zone = 'Asia/Tokyo'");
    DB.mirror().sync().run("SET time_zone = 'Asia/Tokyo'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, ts, UNIX_TIMESTAMP(ts), FROM_UNIXTIME(4000000000) FROM t",
        "SELECT id FROM t WHERE ts >= '2020-03-29 03:00:17'",
        "SELECT CONVERT_TZ(ts, 'head/office', '+09:00'), CONVERT_TZ(ts, '+00:00', 'Europe/Paris') FROM t",
        "SELECT UNIX_TIMESTAMP(ts), COUNT(*) FROM t GROUP BY ts",
        "SELECT UNIX_TIMESTAMP(ts), COUNT(*) OVER () FROM t",
        "SELECT DISTINCT ts FROM t",
        "SELECT CAST(ts AT TIME ZONE '+00:00' AS DATETIME) FROM t",
        "SELECT COUNT(DISTINCT ts) FROM t",
        "SELECT id FROM t WHERE ts = '2020-10-25 02:30:00'",
        "SELECT UNIX_TIMESTAMP(ts), COUNT(*) FROM t WHERE id > 3 GROUP BY ts",
        "SELECT UNIX_TIMESTAMP(ts), COUNT(*) FROM keyed WHERE id <> 3 GROUP BY ts",
        "SELECT ts FROM keyed WHERE id <> 3 GROUP BY ts ORDER BY ts LIMIT 3",
        "SELECT ts + 0, SUM(id) FROM (SELECT * FROM keyed LIMIT 9) d GROUP BY ts ORDER BY ts LIMIT 3"
      })
  void timesFollowTheServersTables(String sql) throws SQLException {
    DB.assertSameRows(sql);
  }

  @Test
  void savedMirrorKeepsTheServersRulesWithoutIt(@TempDir Path dataDir)
      throws SQLException, IOException {

    DB.run("SET GLOBAL time_zone = 'Asia/Tokyo'");
    try (TcpProxy proxy = new TcpProxy(SERVER)) {
      String url =
          proxy.mirrorUrl(DB.name(), "dataDir=" + dataDir, "allowsQueryWhenMysqlLost=true");
      Mirror.open(url).sync().close();
      proxy.refuse();
      try (Mirror saved = Mirror.open(url)) {
        assertThat(saved.difference(DB.mysql(), "SELECT * FROM t", false)).isEmpty();
      }

      Files.delete(dataDir.resolve("notes.properties"));
      try (Mirror withoutRules = Mirror.open(url)) {
        assertThat(withoutRules.number("SELECT COUNT(*) FROM t WHERE id > 1")).isEqualTo(4);
        assertThatThrownBy(() -> withoutRules.rows("SELECT ts FROM t"))
            .hasMessageContaining("Only MySQL knows the time zone");
      }
    } finally {
      DB.run("SET GLOBAL time_zone = DEFAULT");
    }
  }

  @Test
  void sessionsOfAMirrorAskOverOneConnection() throws SQLException {
    String connections = "SHOW GLOBAL STATUS LIKE 'Connections'";
    Mirror first = DB.openMirror().sync();
    Mirror second = DB.openMirror();
    assertThat(first.rows(connections)).isEqualTo(second.rows(connections));
  }

  @Test
  void zoneThatTheServerLacksCannotBeSet() {
    assertThatThrownBy(() -> DB.mirror().run("SET time_zone = 'Europe/Paris'"))
        .hasMessageContaining("Unknown or incorrect time zone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT COUNT(*) FROM keyed GROUP BY ts",
        "SELECT UNIX_TIMESTAMP(ts), COUNT(*) OVER () FROM t WHERE id > 3 GROUP BY ts"
      })
  void groupsThatMySqlFormsByAccidentAreRefused(String sql) {
    assertThatThrownBy(() -> DB.mirror().rows(sql)).hasMessageContaining("daylight saving");
  }
}
