package io.mzmysql.mirror;

import static io.mzmysql.mirror.Mirrors.nextRow;
import static io.mzmysql.mirror.Mirrors.typed;
import static io.mzmysql.mirror.Mirrors.version;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AsOfTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;

  @BeforeEach
  void createTables() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(9), n INT, KEY (n))",
        "CREATE TABLE u (id INT PRIMARY KEY)",
        "INSERT INTO t VALUES (1, 'a', 10), (2, 'b', 20)",
        "INSERT INTO u VALUES (1)");
  }

  private Mirror durable(String... more) throws SQLException {
    Stream<String> fixed = Stream.of("dataDir=" + dataDir, "retainHistory=forever");
    return db.openMirror(Stream.concat(fixed, Stream.of(more)).toArray(String[]::new));
  }

  private String now() throws SQLException {
    return db.mysql().value("SELECT NOW(6)");
  }

  @Test
  void aVersionOrACommitTimeNamesOneStateOfAllTables() throws SQLException {
    Mirror mirror = db.mirror();
    long first = version(mirror);
    String before = now();
    db.run("BEGIN", "UPDATE t SET n = n + 1", "INSERT INTO u VALUES (2)", "COMMIT");
    String between = now();
    db.run("DELETE FROM t");
    String join = "SELECT id, n FROM t JOIN u USING (id) WHERE n > 5 ORDER BY n DESC AS OF ";

    assertThat(mirror.rows(join + "'" + between + "'")).containsExactly(row(2, 21), row(1, 11));
    assertThat(mirror.rows(join + "TIMESTAMP '" + before + "'")).containsExactly(row(1, 10));
    assertThat(mirror.rows(join + first)).containsExactly(row(1, 10));
    assertThat(mirror.rows("SELECT * FROM t AS OF NOW(6)")).isEmpty();
    assertThat(mirror.rows("select v, _sign from t x as of " + first + ";"))
        .containsExactly(row("a", 1), row("b", 1));
    try (PreparedStatement query =
        mirror.connection().prepareStatement("SELECT v FROM t WHERE n = ? AS OF ?")) {
      query.setInt(1, 20);
      query.setLong(2, first);
      assertThat(nextRow(query.executeQuery())).containsExactly("b");
    }
    var then = new PointInTime.Time(Instant.parse(between.replace(' ', 'T') + "Z"));
    assertThat(nextRow(typed(mirror).queryAsOf("SELECT SUM(n) FROM t;", then)))
        .containsExactly("32");
    mirror.run("SET time_zone = '+02:00'");
    assertThat(mirror.number("SELECT SUM(n) FROM t AS OF '%s' + INTERVAL 2 HOUR".formatted(before)))
        .isEqualTo(30);
  }

  @Test
  void aPointThatNamesNoKeptStateIsAnError() throws SQLException {
    Mirror mirror = db.mirror().sync();

    Map.of(
            "0", "The oldest state kept is version 1,",
            "'2001-01-01'", "The oldest state kept is version 1,",
            "999999", "does not exist yet",
            "NOW() + INTERVAL 1 DAY", "in the future",
            "NULL", "takes a version",
            "'soon'", "takes a version",
            "1.5", "takes a version",
            "1 WHERE id = 1", "has to come last")
        .forEach(
            (point, cause) ->
                assertThatThrownBy(() -> mirror.rows("SELECT * FROM t AS OF " + point))
                    .hasMessageContaining(cause));
  }

  @Test
  void expiryKeepsTheLastStateAndNamesIt() throws SQLException {
    Mirror mirror = db.openMirror("retainHistory=0s", "maxFlushDataTime=20");
    long first = version(mirror);
    db.run("TRUNCATE u", "UPDATE t SET n = 0");
    long last = mirror.sync().number("SELECT MAX(_version) FROM t");

    Await.until(
        "expiry",
        () ->
            failure(mirror, "SELECT * FROM u AS OF " + first)
                .contains("oldest state kept is version " + last + ","));

    assertThat(mirror.number("SELECT SUM(n) FROM t AS OF " + last)).isZero();
    assertThat(mirror.rows("SELECT * FROM u AS OF NOW(6)")).isEmpty();
  }

  private static String failure(Mirror mirror, String sql) {
    try {
      mirror.rows(sql);
      return "";
    } catch (SQLException e) {
      return e.getMessage();
    }
  }

  @Test
  void aMomentDuringACopyIsAnErrorForThatTableAlone() throws SQLException {
    db.run("INSERT INTO u " + Numbers.select(400, "n + 10"));
    Mirror mirror = db.openMirror("rateLimiterRowCountPerSecond=500");
    long before = version(mirror);
    mirror.run("CALL mz_reload('u')");
    Await.until(
        "the copy",
        () ->
            mirror.number(
                    "SELECT rows_copied FROM mz_internal.mz_table_statuses WHERE table_name = 'u'")
                > 0);
    db.run("UPDATE t SET n = 0");
    long after = version(mirror);
    long during = mirror.number("SELECT MAX(_version) FROM t");

    assertThat(failure(mirror, "SELECT * FROM u AS OF " + during)).contains("was being copied");
    assertThat(mirror.number("SELECT SUM(n) FROM t AS OF " + during)).isZero();
    assertThat(mirror.number("SELECT COUNT(*) FROM u AS OF " + before)).isEqualTo(401);
    assertThat(mirror.number("SELECT COUNT(*) FROM u AS OF " + after)).isEqualTo(401);
    assertThat(mirror.number("SELECT COUNT(*) FROM u AS OF NOW(6)")).isEqualTo(401);
  }

  @Test
  void historyOutlivesDdlReloadsCleanupAndRestarts() throws SQLException {
    Mirror mirror = durable();
    Map<Long, List<List<String>>> states = new LinkedHashMap<>();
    for (String change :
        List.of(
            "ALTER TABLE t ADD w INT DEFAULT 7 FIRST",
            "ALTER TABLE t DROP v",
            "UPDATE t SET n = n + 1",
            "ALTER TABLE t MODIFY n DECIMAL(30, 2)",
            "ALTER TABLE t MODIFY w CHAR(3)",
            "ALTER TABLE t DROP PRIMARY KEY",
            "DELETE FROM t LIMIT 1",
            "RENAME TABLE t TO x, u TO t",
            "TRUNCATE t",
            "RENAME TABLE t TO u, x TO t")) {
      db.run(change);
      states.put(version(mirror), db.mysql().rows("SELECT * FROM t ORDER BY id"));
      mirror.run("OPTIMIZE TABLE t FINAL CLEANUP");
    }
    db.run("CREATE VIEW w AS SELECT id FROM t");
    long withView = version(mirror);
    mirror.run("CALL mz_reload('t')");
    db.run("DROP VIEW w", "DROP TABLE t");
    long dropped = version(mirror);
    mirror.close();
    mirror = durable();

    for (var state : states.entrySet()) {
      assertThat(mirror.rows("SELECT * FROM t ORDER BY id AS OF " + state.getKey()))
          .isEqualTo(state.getValue());
    }
    assertThat(mirror.column("SELECT * FROM w AS OF " + withView)).containsExactly("2");
    assertThat(failure(mirror, "SELECT * FROM t AS OF " + dropped)).contains("doesn't exist");
    assertThat(mirror.column("SELECT status FROM mz_internal.mz_source_status_history"))
        .doesNotContain("stalled");
  }

  @Test
  void commitTimesOfManyTransactionsSurviveARestartAndExpire() throws SQLException {
    db.run(
        "CREATE PROCEDURE work() BEGIN DECLARE i INT DEFAULT 0; WHILE i < 1100 DO UPDATE t SET n = n + 1 WHERE id = 1; SET i = i + 1; END WHILE; END");
    Mirror mirror = durable().sync();
    Map<String, Long> sums = new LinkedHashMap<>();
    for (long round = 0; round < 3; round++) {
      sums.put(now(), 30 + 1100 * round);
      db.run("CALL work()");
    }
    mirror.sync().close();
    mirror = durable();

    for (var sum : sums.entrySet()) {
      assertThat(mirror.number("SELECT SUM(n) FROM t AS OF '" + sum.getKey() + "'"))
          .isEqualTo(sum.getValue());
    }
    mirror.close();
    Mirror brief =
        db.openMirror("dataDir=" + dataDir, "retainHistory=0s", "maxFlushDataTime=20").sync();
    String first = "SELECT * FROM t AS OF '" + sums.keySet().iterator().next() + "'";
    Await.until("expiry", () -> failure(brief, first).contains("oldest state kept"));
    db.run("CALL work()");
    assertThat(brief.number("SELECT SUM(n) FROM t AS OF NOW(6)")).isEqualTo(4430);
    assertThat(failure(brief, first)).contains("oldest state kept");
  }

  @Test
  void aVersionThatACrashTookBackIsAnError(@TempDir Path image) throws Exception {
    Mirror mirror = durable("maxFlushDataTime=3600000");
    long saved = version(mirror);
    mirror.run("OPTIMIZE TABLE t FINAL");
    db.run("UPDATE t SET n = 0");
    long unsaved = version(mirror);
    try (Stream<Path> files = Files.walk(dataDir).skip(1)) {
      for (Path file : files.toList()) {
        Files.copy(
            file, image.resolve(dataDir.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    Mirror crashed = db.openMirror("dataDir=" + image).sync();

    assertThat(crashed.number("SELECT SUM(n) FROM t AS OF " + saved)).isEqualTo(30);
    assertThat(failure(crashed, "SELECT * FROM t AS OF " + unsaved)).contains("crashed");
    assertThat(crashed.number("SELECT SUM(n) FROM t AS OF NOW(6)")).isZero();
  }

  @Test
  void aroundBusyCopiesEveryVersionIsWholeOrAnError() throws Exception {
    db.run(
        "CREATE TABLE debit (id INT PRIMARY KEY, n INT)",
        "CREATE TABLE credit (id INT, n INT)",
        "INSERT INTO debit " + Numbers.select(200, "n, 0"),
        "INSERT INTO credit SELECT * FROM debit");
    Writers.Step transfer =
        (mysql, random) ->
            mysql.run(
                "BEGIN",
                "UPDATE debit SET n = n - 1 WHERE id = " + (1 + random.nextInt(100)),
                "UPDATE credit SET n = n + 1 WHERE id = " + (1 + random.nextInt(100)),
                "COMMIT");
    try (Writers writers = new Writers(db, 1, 1, transfer)) {
      for (String table : List.of("debit", "credit", "debit")) {
        db.mirror().sync().run("CALL mz_reload('" + table + "')");
        db.mirror().sync();
        writers.awaitMoreSteps(10);
      }
    }
    Set<String> outcomes = new HashSet<>();
    for (long version = version(db.mirror()); version > 0; version--) {
      try {
        outcomes.add(
            db.mirror()
                .value(
                    "SELECT (SELECT SUM(n) FROM debit) + (SELECT SUM(n) FROM credit) AS OF "
                        + version));
      } catch (SQLException e) {
        assertThat(e.getMessage()).contains("was being copied");
      }
    }
    assertThat(outcomes).containsExactly("0");
  }

  @Test
  void aNewlyExcludedColumnLeavesHistoryForGood() throws SQLException {
    long first;
    try (Mirror mirror = durable()) {
      first = version(mirror);
      db.run("DELETE FROM t WHERE id = 1", "ALTER TABLE t DROP n");
      mirror.sync();
    }
    for (String[] options : new String[][] {{"excludeColumns=t.v"}, {}}) {
      try (Mirror mirror = durable(options).sync()) {
        assertThat(mirror.rows("SELECT * FROM t AS OF " + first))
            .containsExactly(row(1, 10), row(2, 20));
        assertThat(failure(mirror, "SELECT v FROM t AS OF " + first)).contains("Unknown column");
      }
    }
  }

  @Test
  void aRevokedGrantWithholdsHistoryUntilItIsGivenAgain() throws SQLException {
    String user = db.name() + "_historian";
    db.run(
        "CREATE USER %s IDENTIFIED BY 'pw'".formatted(user),
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + user,
        "GRANT SELECT ON t TO " + user,
        "GRANT SELECT ON u TO " + user);
    try (Mirror mirror = db.openMirror("user=" + user, "password=pw")) {
      String query = "SELECT COUNT(*) FROM t AS OF " + version(mirror);
      ResultSet feed =
          typed(mirror).subscribe(db.name(), "t", SubscribeOptions.DEFAULT.withSnapshot(false));

      db.run("REVOKE SELECT ON t FROM " + user);
      assertThat(failure(mirror.sync(), query)).contains("withheld");
      assertThatThrownBy(feed::next).hasMessageContaining("may no longer read");
      db.run("GRANT SELECT ON t TO " + user);
      assertThat(mirror.sync().number(query)).isEqualTo(2);
    } finally {
      db.run("DROP USER " + user);
    }
  }

  @Test
  @Tag("slow")
  void historyOutlivesAPurgeWhoseGapIsAnError() throws SQLException {
    try (MySqlServer server = MySqlServer.start();
        TestDatabase own = new TestDatabase(server)) {
      String[] options = {"dataDir=" + dataDir, "retainHistory=forever"};
      own.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      long first;
      try (Mirror mirror = own.openMirror(options)) {
        first = version(mirror);
      }
      own.run("INSERT INTO t VALUES (2)");
      String gap = own.mysql().value("SELECT NOW(6)");
      own.run("INSERT INTO t VALUES (3)", "FLUSH BINARY LOGS");
      Await.until(
          "the purge",
          () -> {
            own.run("PURGE BINARY LOGS BEFORE NOW() + INTERVAL 1 DAY");
            return own.mysql().rows("SHOW BINARY LOGS").size() == 1;
          });
      Mirror mirror = own.openMirror(options).sync();

      assertThat(mirror.column("SELECT id FROM t AS OF " + first)).containsExactly("1");
      assertThat(mirror.column("SELECT id FROM t AS OF NOW(6)")).containsExactly("1", "2", "3");
      assertThat(failure(mirror, "SELECT id FROM t AS OF '" + gap + "'"))
          .contains("lost the binlog");
    }
  }
}
