package io.mzmysql.mirror;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How polls follow DDL and grants. */
class PolledDdlTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void tablesAndViewsAreFollowed() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, a INT)", "INSERT INTO t VALUES (1, 1), (2, 1)");
    Mirror mirror = Polled.open(db).sync();
    db.run("UPDATE t SET a = id", "CREATE UNIQUE INDEX by_a ON t (a)");
    mirror.assertSameRows(db.mysql(), "SELECT id FROM t WHERE a = 2");
    assertThat(Reloads.of(mirror)).isEmpty();
    for (String ddl :
        List.of(
            "ALTER TABLE t ADD b VARCHAR(5) DEFAULT 'x'",
            "CREATE TABLE u SELECT id + 5 AS id FROM t",
            "RENAME TABLE t TO swap, u TO t, swap TO u",
            "ALTER TABLE t PARTITION BY RANGE (id) (PARTITION low VALUES LESS THAN (7), PARTITION high VALUES LESS THAN MAXVALUE)",
            "ALTER TABLE t DROP PARTITION low",
            "DROP TABLE u")) {
      db.run(ddl);
      mirror.assertSameTables(db.mysql());
    }
    for (String query : List.of("SELECT id FROM t", "SELECT id * 2 AS twice FROM t")) {
      db.run("CREATE OR REPLACE VIEW v AS " + query);
      mirror.assertSameRows(db.mysql(), "SELECT * FROM v");
    }
    db.run("DROP VIEW v");
    assertThatThrownBy(() -> mirror.sync().rows("SELECT * FROM v")).hasMessageContaining("exist");
    mirror.run("CALL mz_reload('t')");
    mirror.assertSameTables(db.mysql());
    assertThat(Reloads.of(mirror)).containsExactly(row("t", "mz_reload was called"));
  }

  @Test
  void grantsAreFollowed() throws SQLException {
    String user = db.name() + "_reader";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret INT)",
        "CREATE TABLE u LIKE t",
        "INSERT INTO u VALUES (1, 2)",
        "CREATE USER %s IDENTIFIED BY 'Passw0rd'".formatted(user),
        "GRANT SELECT ON t TO " + user);
    try (Mirror mirror = Polled.open(db, "user=" + user, "password=Passw0rd").sync()) {
      db.run("GRANT SELECT (id) ON u TO " + user, "REVOKE SELECT ON t FROM " + user);
      assertThat(mirror.sync().tables()).containsExactly("u");
      assertThat(mirror.rows("SELECT * FROM u")).containsExactly(row(1));
    } finally {
      db.run("DROP USER " + user);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t RENAME COLUMN secret TO other",
        "ALTER TABLE t RENAME COLUMN secret TO note, RENAME COLUMN note TO secret",
        "ALTER TABLE t RENAME COLUMN secret TO other, ADD secret TEXT",
        "ALTER TABLE t RENAME COLUMN secret TO other, ADD secret TEXT FIRST",
        "ALTER TABLE t CHANGE secret other VARCHAR(9), ADD secret TEXT AFTER other",
        "ALTER TABLE t DROP note, CHANGE secret note VARCHAR(9)",
        "ALTER TABLE t DROP note, RENAME COLUMN secret TO note",
        "ALTER TABLE t CHANGE secret a TEXT, CHANGE note b TEXT, RENAME TO u",
        "ALTER TABLE t RENAME COLUMN secret TO other, RENAME TO u"
      })
  void anExcludedColumnThatMayHaveBeenRenamedFailsItsTable(String ddl) throws SQLException {
    Mirror mirror = mirrorWithASecret();
    db.run(ddl);
    assertThat(Polled.error(mirror.sync(), db.mysql().tables().get(0))).contains("excludeColumns");
    assertThat(Polled.rowsFetched(mirror)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ADD more TEXT", "DROP secret", "MODIFY secret VARCHAR(9)"})
  void otherChangesBesideAnExcludedColumnAreFollowed(String change) throws SQLException {
    Mirror mirror = mirrorWithASecret();
    db.run("ALTER TABLE t " + change);
    assertThat(mirror.sync().rows("SELECT id, note FROM t")).containsExactly(row(1, "plain"));
  }

  @Test
  void aColumnStaysExcludedWhenItsTableIsRenamed() throws SQLException {
    Mirror mirror = mirrorWithASecret();
    db.run("RENAME TABLE t TO u");
    assertThat(mirror.sync().rows("SELECT * FROM u")).containsExactly(row(1, "plain"));
  }

  @Test
  void aColumnStaysExcludedInATableThatIsMadeLikeItsOwn() throws SQLException {
    Mirror mirror = mirrorWithASecret();

    db.run(
        "CREATE TABLE backup LIKE t",
        "INSERT INTO backup SELECT * FROM t",
        "CREATE TABLE unrelated (id INT, secret TEXT) SELECT 2 id, 'open' secret");

    assertThat(mirror.sync().rows("SELECT * FROM backup")).containsExactly(row(1, "plain"));
    mirror.assertSameRows(db.mysql(), "SELECT * FROM unrelated");
  }

  @Test
  void aColumnStaysExcludedInLikeTablesThatAppearWhileTheMirrorIsClosed(@TempDir Path folder)
      throws SQLException {
    db.run("CREATE TABLE reused (other INT)");
    mirrorWithASecret("dataDir=" + folder).close();
    db.run(
        "DROP TABLE reused",
        "CREATE TABLE reused SELECT * FROM t",
        "CREATE TABLE backup SELECT * FROM t");

    Mirror mirror = Polled.open(db, "excludeColumns=t.secret", "dataDir=" + folder);

    assertThat(mirror.rows("SELECT * FROM backup")).containsExactly(row(1, "plain"));
    assertThat(mirror.rows("SELECT * FROM reused")).containsExactly(row(1, "plain"));
  }

  private Mirror mirrorWithASecret(String... options) throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret TEXT, note TEXT)",
        "INSERT INTO t VALUES (1, 'hidden', 'plain')");
    Stream<String> all = Stream.concat(Stream.of("excludeColumns=t.secret"), Stream.of(options));
    return Polled.open(db, all.toArray(String[]::new)).sync();
  }

  static List<Arguments> swaps() {
    return List.of(
        Arguments.of("", "RENAME TABLE a TO c, b TO a, c TO b"),
        Arguments.of(
            "PARTITION BY HASH (id) PARTITIONS 1",
            "ALTER TABLE b EXCHANGE PARTITION p0 WITH TABLE a"));
  }

  @ParameterizedTest
  @Tag("slow")
  @MethodSource("swaps")
  void ceaselessSwapsShowOnlyStatesThatExisted(String partitions, String swap) throws Exception {
    createTablesToSwap(partitions);
    db.run(
        "CREATE TABLE log (swaps INT PRIMARY KEY, swapping BOOL) SELECT 0 swaps, FALSE swapping");
    Mirror mirror = Polled.open(db, "consistency=strong").sync();
    Writers.Step step =
        (mysql, random) ->
            mysql.run(
                "DO SLEEP(%d / 1000)".formatted(random.nextInt(40)),
                "UPDATE log SET swapping = TRUE",
                swap,
                "UPDATE log SET swaps = swaps + 1, swapping = FALSE");
    String isRight = "SELECT a.n + b.n = 3 AND (swapping OR a.n = 1 + swaps % 2) FROM a, b, log";

    try (Writers writers = new Writers(db, 1, 1, step)) {
      for (int round = 0; round < 40; round++) {
        writers.awaitMoreSteps(1);
        assertThat(mirror.number(isRight)).isEqualTo(1);
      }
    }
    mirror.assertSameTables(db.mysql());
  }

  private void createTablesToSwap(String partitions) throws SQLException {
    db.run(
        "CREATE TABLE a (id INT PRIMARY KEY, n INT)",
        "CREATE TABLE b (id INT PRIMARY KEY, n INT) " + partitions,
        "INSERT INTO a VALUES (1, 1)",
        "INSERT INTO b VALUES (1, 2)");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"ALTER TABLE t ADD m INT DEFAULT 3", "TRUNCATE t"})
  void ddlPassesASlowPollWhichThenFollowsIt(String ddl) throws Exception {
    assumeTrue(db.server().kind() != ServerKind.MARIADB, "watches performance_schema");
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t " + Numbers.select(3000, "n, 0"));
    Mirror mirror = Polled.open(db, "rateLimiterRowCountPerSecond=2000").sync();
    db.run("UPDATE t SET n = 1");
    Mirror reader = Polled.open(db, "rateLimiterRowCountPerSecond=2000");
    CompletableFuture<Long> stale =
        onceAPollReads("t", reader, "SELECT COUNT(*) FROM t WHERE n = 0");
    db.run(ddl);
    assertThat(stale).isNotDone();
    assertThat(stale.get()).isZero();
    mirror.assertSameTables(db.mysql());
  }

  @ParameterizedTest
  @Tag("slow")
  @MethodSource("swaps")
  void aSwapInMidPollDoesNotShowEarlierRowsUnderLaterNames(String partitions, String swap)
      throws Exception {
    assumeTrue(db.server().kind() != ServerKind.MARIADB, "watches performance_schema");
    createTablesToSwap(partitions);
    db.run("CREATE TABLE read_first (id INT PRIMARY KEY) " + Numbers.select(1500, "n AS id"));
    Polled.open(db, "rateLimiterRowCountPerSecond=2000").sync();
    Mirror reader = Polled.open(db, "rateLimiterRowCountPerSecond=2000");

    CompletableFuture<Long> digits =
        onceAPollReads("read_first", reader, "SELECT 10 * a.n + b.n FROM a, b");
    db.run("UPDATE a SET n = 3", swap);

    assertThat(digits.get()).isIn(12L, 32L, 23L);
    reader.assertSameTables(db.mysql());
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"ALTER TABLE hot COMMENT '%d', 3, 5", "TRUNCATE hot, 1, 2"})
  void ddlThatNeverPausesHoldsUpOnlyItsOwnTables(String sql, int connections, int polls)
      throws Exception {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE hot (id INT PRIMARY KEY)");
    Mirror mirror = Polled.open(db, "consistency=strong").sync();
    Writers.Step ddl = (mysql, random) -> mysql.run(sql.formatted(random.nextLong()));

    try (Writers writers = new Writers(db, connections, 1, ddl)) {
      for (int rows = 1; rows <= polls; rows++) {
        writers.awaitMoreSteps(1);
        db.run("INSERT INTO t VALUES (%d)".formatted(rows));
        assertThat(mirror.number("SELECT COUNT(*) FROM t")).isEqualTo(rows);
      }
    }
    db.run("INSERT INTO hot VALUES (1)");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  @Tag("slow")
  void ddlThatHoldsOneTableAndWaitsForAPinnedOneIsNoDeadlock() throws Exception {
    try (TestDatabase maria = new TestDatabase(ServerKind.MARIADB)) {
      maria.run(
          "CREATE TABLE t (n BIGINT)",
          "CREATE TABLE held (n TEXT)",
          "CREATE TABLE pinned (id INT PRIMARY KEY)",
          "CREATE TABLE parts (id INT PRIMARY KEY) PARTITION BY HASH (id)");
      Mirror mirror = Polled.open(maria, "consistency=strong").sync();
      String rename = "RENAME TABLE held TO x, pinned TO y, x TO held, y TO pinned";

      try (Writers writers = new Writers(maria, 1, 1, (mysql, random) -> mysql.run(rename))) {
        for (int round = 0; round < 5; round++) {
          writers.awaitMoreSteps(1);
          assertThat(mirror.rows("SELECT * FROM t")).isEmpty();
        }
      }
      mirror.assertSameTables(maria.mysql());
    }
  }

  @Test
  @Tag("slow")
  void aCopyStartsAgainIfItsKeyHadAnotherOrderForAWhile() throws SQLException {
    String copied = "SELECT IFNULL(SUM(rows_copied), 0) FROM mz_internal.mz_table_statuses";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY) " + Numbers.select(30_000, "n AS id"),
        "CREATE TABLE other (n INT)");
    Mirror mirror = Polled.open(db, "rateLimiterRowCountPerSecond=1000", "consistency=strong");
    Await.until("the time of creation is past", () -> mirror.number(copied) > 1500);

    db.run("ALTER TABLE t MODIFY id VARCHAR(9)", "ALTER TABLE t MODIFY id INT");

    Await.until(
        "the rows that were read no longer count",
        () -> {
          mirror.rows("SELECT * FROM other");
          return Polled.rowsFetched(mirror) - mirror.number(copied) > 1000;
        });
  }

  @Test
  @Tag("slow")
  void aBusyTableWithNoSnapshotsFailsAlone() throws Exception {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY)",
        "CREATE TABLE busy (id INT PRIMARY KEY, n INT) ENGINE = MyISAM",
        "INSERT INTO busy VALUES (1, 0)");
    Mirror mirror = Polled.open(db).sync();
    try (Writers writers =
        new Writers(db, 2, 1, (mysql, random) -> mysql.run("UPDATE busy SET n = n + 1"))) {
      writers.awaitMoreSteps(1);
      Await.until("the table fails", () -> Polled.error(mirror.sync(), "busy") != null);
      assertThat(Polled.error(mirror, "busy")).contains("ENGINE = InnoDB");
      db.run("INSERT INTO t VALUES (1)");
      mirror.assertSameRows(db.mysql(), "SELECT * FROM t");
    }
    db.run("ALTER TABLE busy ENGINE = InnoDB");
    mirror.assertSameTables(db.mysql());
  }

  /** Starts a connection's first query, and returns when the poll for it reads a table. */
  private CompletableFuture<Long> onceAPollReads(String table, Mirror reader, String query)
      throws SQLException {
    long before = Polled.rowsRead(db, table);
    CompletableFuture<Long> answer = CompletableFuture.supplyAsync(() -> number(reader, query));
    Await.until("a poll reads the table", () -> Polled.rowsRead(db, table) > before);
    return answer;
  }

  private static long number(Session session, String sql) {
    try {
      return session.number(sql);
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
  }
}
