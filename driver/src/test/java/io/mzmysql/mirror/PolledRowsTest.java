package io.mzmysql.mirror;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What polls find, and what they fetch for it. */
class PolledRowsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @ParameterizedTest
  @ValueSource(strings = {"PRIMARY KEY", ""})
  void changesThatAWeakChecksumMissesAreFound(String key) throws SQLException {
    db.run(
        """
        CREATE TABLE t (id INT %s, a VARCHAR(9), b VARCHAR(9), n INT, f FLOAT, d DOUBLE,
          body LONGTEXT, doc JSON, place GEOMETRY, wide VARCHAR(300) CHARSET latin1)"""
            .formatted(key),
        "INSERT INTO t (id, a, b, n, f, d) VALUES (1, 'x', 'y', 1, 1, 1), (2, 'y', 'x', 2, 1, 1)");
    Mirror mirror = Polled.open(db).sync();
    for (String change :
        List.of(
            "n = 3 - n",
            "a = IF(id = 1, 'y', 'x'), b = IF(id = 1, 'x', 'y')",
            "a = 'p,', b = 'q'",
            "a = 'p', b = ',q'",
            "a = 'P'",
            "a = 'P '",
            "doc = JSON_ARRAY('2020-01-31')",
            "doc = JSON_ARRAY(DATE '2020-01-31')",
            "doc = JSON_ARRAY(CAST(1 AS SIGNED))",
            "doc = JSON_ARRAY(CAST(1 AS UNSIGNED))",
            "a = '', b = NULL",
            "a = NULL, b = ''",
            "a = 'N', wide = ''",
            "f = 1.0000001",
            "d = 1.0000000000000002",
            "body = CONCAT(REPEAT('a', 100000), 'b')",
            "body = CONCAT(REPEAT('a', 100000), 'B')",
            "doc = 'null'",
            "place = POINT(1, 2)")) {
      db.run("UPDATE t SET " + change);
      mirror.assertSameRows(
          db.mysql(), "SELECT *, f * 1e0, JSON_TYPE(JSON_EXTRACT(doc, '$[0]')) FROM t");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ", PRIMARY KEY (id), KEY (n))",
        ", PRIMARY KEY (name, id DESC))",
        ", PRIMARY KEY (name(12)))",
        ", PRIMARY KEY (id)) ENGINE = MyISAM",
        ", KEY (n))"
      })
  void onlyWhatChangedIsFetched(String ending) throws SQLException {
    db.run(
        "CREATE TABLE t (id INT NOT NULL, name VARCHAR(64) NOT NULL, n INT, doc JSON" + ending,
        "INSERT INTO t " + Numbers.select(6000, "n, SHA2(n, 256), n % 7, JSON_ARRAY(n)"));
    Mirror mirror = Polled.open(db).sync();
    long version = Mirrors.version(mirror);
    assertThat(Mirrors.version(mirror)).isEqualTo(version);
    assertThat(Polled.rowsFetched(mirror)).isEqualTo(6000);

    db.run("UPDATE t SET n = 9 WHERE id = 3000", "DELETE FROM t WHERE id = 17");
    mirror.assertSameTables(db.mysql());
    assertThat(Polled.rowsFetched(mirror)).isBetween(6001L, 6600L);
    assertThat(mirror.rows("SELECT id, n, _sign FROM t WHERE _version > " + version))
        .containsExactlyInAnyOrder(row(17, 3, -1), row(3000, 4, -1), row(3000, 9, 1));
    assertThat(mirror.number("SELECT COUNT(*) FROM t AS OF " + version)).isEqualTo(6000);

    // Ranges empty, fill and change their keys' spelling.
    for (String change :
        List.of(
            "DELETE FROM t WHERE id % 10 > 0",
            "INSERT INTO t " + Numbers.select(2000, "n + 9000, SHA2(n + 9000, 256), 1, NULL"),
            "UPDATE t SET name = UPPER(name), n = 2 WHERE id % 3 = 0",
            "TRUNCATE t")) {
      db.run(change);
      mirror.assertSameTables(db.mysql());
      mirror.assertSameRows(db.mysql(), "SELECT id FROM t WHERE n = 2");
      long fetched = Polled.rowsFetched(mirror);
      assertThat(Mirrors.typed(mirror).verify(db.name(), "t").isEmpty()).isTrue();
      assertThat(Polled.rowsFetched(mirror)).isEqualTo(fetched);
    }
    assertThat(Reloads.of(mirror)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"id DESC", "name, id", "name(12)"})
  void aCopyInManySpansLeavesNothingToFetchAgain(String key) throws SQLException {
    db.run(
        "CREATE TABLE t (id INT, name VARCHAR(64), n INT, PRIMARY KEY (%s))".formatted(key),
        "INSERT INTO t " + Numbers.select(9000, "n - 4000, SHA2(n, 256), 0"),
        "ANALYZE TABLE t");
    Mirror mirror = Polled.open(db, "rateLimiterRowCountPerSecond=25000").sync();
    assertThat(Polled.rowsFetched(mirror)).isEqualTo(9000);

    db.run("DELETE FROM t WHERE id = 1");
    mirror.assertSameTables(db.mysql());
    assertThat(Polled.rowsFetched(mirror)).isBetween(9001L, 9300L);
  }

  @Test
  @Tag("slow")
  void aCopyResumesAndFollowsWhatChangedMeanwhile(@TempDir Path folder) throws SQLException {
    String copied = "SELECT rows_copied FROM mz_internal.mz_table_statuses";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t " + Numbers.select(9000, "n, 0"));
    try (Mirror slow = Polled.open(db, "dataDir=" + folder, "rateLimiterRowCountPerSecond=3000")) {
      Await.until("a third is copied", () -> slow.number(copied) >= 3000);
    }
    db.run("DELETE FROM t WHERE id IN (5, 8000)", "INSERT INTO t VALUES (-1, 1)");

    Mirror mirror = Polled.open(db, "dataDir=" + folder);
    mirror.assertSameTables(db.mysql());
    assertThat(Polled.rowsFetched(mirror)).isLessThan(6600);
  }

  @Test
  void duplicatesAreCounted() throws SQLException {
    db.run("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1), (1), (NULL)");
    Mirror mirror = Polled.open(db).sync();
    for (String change :
        List.of(
            "UPDATE t SET n = 2 WHERE n = 1",
            "INSERT INTO t SELECT * FROM t",
            "DELETE FROM t LIMIT 2")) {
      db.run(change);
      mirror.assertSameTables(db.mysql());
    }
  }

  @Test
  void transfersBetweenTablesNeverShowATornTotal() throws Exception {
    String total = "SELECT (SELECT SUM(balance) FROM a) + (SELECT SUM(balance) FROM b)";
    db.run(
        "CREATE TABLE a (id INT PRIMARY KEY, balance BIGINT)",
        "CREATE TABLE b (id INT, balance BIGINT, KEY (id))",
        "INSERT INTO a " + Numbers.select(1500, "n, 100"),
        "INSERT INTO b SELECT * FROM a");
    String update = "UPDATE %s SET balance = balance + %d WHERE id = %d";
    Writers.Step transfer =
        (mysql, random) ->
            mysql.run(
                "BEGIN",
                update.formatted("a", -7, random.nextInt(1500)),
                update.formatted("b", 7, random.nextInt(1500)),
                "COMMIT");
    try (Writers writers = new Writers(db, 2, 1, transfer)) {
      Mirror mirror = Polled.open(db, "pollInterval=1ms");
      Set<Long> balances = new HashSet<>();
      Await.until(
          "ten states were read",
          () -> {
            assertThat(mirror.number(total)).isEqualTo(300_000);
            balances.add(mirror.number("SELECT SUM(balance) FROM a"));
            return balances.size() == 10;
          });
      writers.close();
      mirror.assertSameTables(db.mysql());
    }
  }

  @Test
  void whoeverNeedsAFreshStateStartsAPoll() throws SQLException {
    String count = "SELECT COUNT(*) FROM t";
    db.run("CREATE TABLE t (id INT PRIMARY KEY)");
    Mirror strong = Polled.open(db, "consistency=strong").sync();
    db.run("INSERT INTO t VALUES (1)");
    assertThat(strong.number(count)).isEqualTo(1);
    db.run("INSERT INTO t VALUES (2)");
    assertThat(Polled.open(db).number(count)).isEqualTo(2);

    Mirror writer = db.openMirror("capture=poll", "pollInterval=1h", "passthrough=true").sync();
    writer.run("INSERT INTO t VALUES (3)");
    assertThat(writer.number(count)).isEqualTo(3);

    assertThatThrownBy(() -> strong.run("CALL mz_wait_for_gtid('')"))
        .hasMessageContaining("mz_sync");
  }

  @Test
  void aRestartFetchesOnlyChangesAndCaptureCanBeSwitched(@TempDir Path folder) throws SQLException {
    String dataDir = "dataDir=" + folder;
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "CREATE TABLE keyless (id INT, n INT)",
        "INSERT INTO t " + Numbers.select(3000, "n, 0"),
        "INSERT INTO keyless SELECT * FROM t");
    Polled.open(db, dataDir, "user=root", "password=" + MySqlServer.PASSWORD).sync().close();
    for (String capture : List.of("poll", "binlog", "poll")) {
      db.run("UPDATE t SET n = n + 1 WHERE id = 5", "UPDATE keyless SET n = n + 1 WHERE id = 5");
      try (Mirror mirror = db.openMirror(dataDir, "capture=" + capture)) {
        mirror.assertSameTables(db.mysql());
        if (db.mysql().number("SELECT SUM(n) FROM t") == 1) {
          assertThat(Polled.rowsFetched(mirror)).isLessThan(600);
          assertThat(Reloads.of(mirror)).isEmpty();
        }
      }
    }
  }

  @Test
  void rowsThatAreOnlyHashedCountTowardsTheRateLimit(@TempDir Path folder) throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t " + Numbers.select(2000, "n"));
    Polled.open(db, "dataDir=" + folder).sync().close();
    Mirror limited =
        Polled.open(db, "dataDir=" + folder, "rateLimiterRowCountPerSecond=1", "waitTimeout=300ms");
    assertThatThrownBy(limited::sync).isInstanceOf(SQLTimeoutException.class);
    assertThat(Polled.rowsFetched(limited)).isZero();
  }

  @Test
  @Tag("slow")
  void aCopyThatTheRateLimitHoldsBackHasTheServerReadEachRowOnce() throws SQLException {
    assumeTrue(db.server().kind() != ServerKind.MARIADB, "watches performance_schema");
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY) " + Numbers.select(3000, "n AS id"),
        "ANALYZE TABLE t");
    Polled.open(db, "rateLimiterRowCountPerSecond=2000").sync();
    // Once for the copy, and once for the poll that ends it.
    assertThat(Polled.rowsRead(db, "t")).isBetween(6000L, 7000L);
  }

  @Test
  void pollsAndCopiesShareThreeConnections() throws SQLException {
    String user = db.name() + "_few";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY) " + Numbers.select(1000, "n AS id"),
        "CREATE TABLE keyless SELECT * FROM t",
        "CREATE USER %s IDENTIFIED BY 'Passw0rd' WITH MAX_USER_CONNECTIONS 3".formatted(user),
        "GRANT SELECT ON * TO " + user);
    try (Mirror mirror = Polled.open(db, "user=" + user, "password=Passw0rd").sync()) {
      db.run("ALTER TABLE t ADD n INT", "DELETE FROM keyless LIMIT 1");
      mirror.assertSameTables(db.mysql());
    } finally {
      db.run("DROP USER " + user);
    }
  }

  @Test
  void anAccountWithoutBinlogAccessIsToldOfPolling() throws SQLException {
    assertThatThrownBy(() -> Polled.open(db, "capture=binlog"))
        .hasMessageContaining("capture=poll");
  }
}
