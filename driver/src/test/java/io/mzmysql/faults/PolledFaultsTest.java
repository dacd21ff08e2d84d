package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.mirror.Polled;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults under a mirror that polls a server with no binlog, as an account that may only read. */
@Tag("slow")
class PolledFaultsTest {
  private static final String ANSWER = "answer ";

  @AutoClose private static MySqlServer server;

  @BeforeAll
  static void startServer() {
    server = MySqlServer.start(ServerKind.POLL);
  }

  @ParameterizedTest
  @CsvSource({"COPYING, true", "STREAMING, false"})
  void restartNeedsNoNewCopy(Phase phase, boolean crash) throws SQLException {
    try (Drill drill = new Drill(server, phase, often(server))) {
      drill.restart(server, crash);
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void cutAndFrozenLinksAreReplaced() throws SQLException {
    try (TcpProxy proxy = new TcpProxy(server);
        Drill drill = new Drill(new Bank(server), proxy, Phase.STREAMING, often(server))) {
      for (int bytes : new int[] {777, 20_011, 40_003}) {
        long cut = proxy.bytesDelivered() + bytes;
        proxy.cutAfter(bytes);
        Await.until("the link is cut", () -> proxy.bytesDelivered() > cut);
      }
      drill.mirror.sync();
      proxy.freeze();
      Drill.awaitStatus(drill.mirror, "stalled");
      proxy.restore();
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void anotherServerAndAPurgeNeedNoNewCopy() throws SQLException {
    MySqlServer other = MySqlServer.shared(ServerKind.FILE_OFFSET);
    often(other);
    try (TcpProxy proxy = new TcpProxy(server);
        Drill drill = new Drill(new Bank(server), proxy, Phase.STREAMING, often(server))) {
      drill.bank.createOn(other);
      proxy.retarget(other);
      proxy.cut();
      drill.bank.moveTo(other);
      drill.awaitInHistory("stalled");
      other.run("FLUSH BINARY LOGS", "PURGE BINARY LOGS BEFORE NOW() + INTERVAL 1 DAY");
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void killsOfAJvmWhoseHeapIsSmallerThanTheTablesLoseNothing(@TempDir Path dataDir)
      throws Exception {
    String digest = "SELECT COUNT(*), SUM(n), SUM(CRC32(body)) FROM ";
    try (Bank bank = new Bank(server);
        Session mysql = server.connect(bank.name())) {
      String url =
          server.mirrorUrl(bank.name(), often(server, "dataDir=" + dataDir, "maxFlushDataTime=20"));
      mysql.run(
          "CREATE TABLE big (id INT PRIMARY KEY, n INT, body TEXT)",
          "INSERT INTO big SELECT a.id * 100 + b.id, 0, CONCAT(REPEAT(a.note, 14), b.note)"
              + " FROM checking a, checking b WHERE b.id <= 30",
          "CREATE TABLE keyless SELECT * FROM big");
      bank.startTransfers();
      for (int kill = 0; kill < 2; kill++) {
        try (ChildJvm jvm = console(url)) {
          assertThat(ask(jvm, Bank.TOTAL)).isEqualTo("1 " + 2 * Bank.ACCOUNTS * 100);
          mysql.run("UPDATE big SET n = n + 1 WHERE id % 5000 = 1", "DELETE FROM keyless LIMIT 10");
        }
      }
      try (ChildJvm jvm = console(url)) {
        ask(jvm, "CALL mz_sync()");
        mysql.run("UPDATE big SET n = n + 1", "UPDATE keyless SET n = n + 1");
        ask(jvm, "CALL mz_sync()");
        for (String table : List.of("big", "keyless")) {
          assertThat(ask(jvm, digest + table))
              .isEqualTo("1 " + String.join(" ", mysql.rows(digest + table).get(0)));
        }
        assertThat(ask(jvm, "SELECT SUM(reloads) FROM mz_internal.mz_table_statuses"))
            .isEqualTo("1 0");
      }
    }
  }

  @Test
  void valuesLargerThanThePacketLimitAreCompared() throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE t (id INT PRIMARY KEY, body LONGBLOB)",
          "INSERT INTO t VALUES (1, REPEAT('a', 3000000))");
      server.run("SET GLOBAL max_allowed_packet = 1048576");
      Mirror mirror = db.openMirror(Polled.options(server)).sync();
      db.run("UPDATE t SET body = INSERT(body, 2999999, 1, 'b')");
      mirror.assertSameRows(db.mysql(), "SELECT CRC32(body) FROM t");
    } finally {
      server.run("SET GLOBAL max_allowed_packet = DEFAULT");
    }
  }

  @Test
  void aTableWhoseLockKeepsTimingOutFailsAlone() throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE locked (n TEXT)");
      server.run("SET GLOBAL lock_wait_timeout = 1");
      Mirror mirror = db.openMirror(Polled.options(server, "consistency=strong")).sync();
      try (Session other = db.connect()) {
        other.run("INSERT INTO t VALUES (1)", "LOCK TABLES locked WRITE");
        assertThat(mirror.number("SELECT id FROM t")).isEqualTo(1);
      }
    } finally {
      server.run("SET GLOBAL lock_wait_timeout = DEFAULT");
    }
  }

  @Test
  void mariaDbsQueryCacheIsNotUsedSinceItsAnswersLockNoTable() throws SQLException {
    try (MySqlServer cached = MySqlServer.start(ServerKind.MARIADB, "--query-cache-type=ON");
        TestDatabase db = new TestDatabase(cached)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)");
      db.openMirror(Polled.options(cached)).sync().sync();
      assertThat(db.mysql().rows("SHOW GLOBAL STATUS LIKE 'Qcache_inserts'"))
          .containsExactly(Session.row("Qcache_inserts", 0));
    }
  }

  private static String[] often(MySqlServer target, String... more) throws SQLException {
    return Polled.options(
        target,
        Stream.concat(Stream.of("pollInterval=20ms"), Stream.of(more)).toArray(String[]::new));
  }

  private static ChildJvm console(String url) throws IOException {
    return new ChildJvm(
        List.of("-Xmx96m", "-XX:TieredStopAtLevel=1"),
        System.getProperty("java.class.path"),
        "io.mzmysql.dropin.SqlConsole",
        url);
  }

  private static String ask(ChildJvm jvm, String sql) throws IOException {
    jvm.send(sql);
    return jvm.awaitLine(ANSWER).substring(ANSWER.length());
  }
}
