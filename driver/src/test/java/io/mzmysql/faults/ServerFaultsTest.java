package io.mzmysql.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of the server itself: restarts, purges, resets and damage. */
@Tag("slow")
@ParameterizedClass
@MethodSource(Kinds.WITH_BINLOG)
class ServerFaultsTest {
  private static MySqlServer server;

  @Parameter private ServerKind kind;

  @BeforeParameterizedClassInvocation
  static void startServer(ServerKind kind) {
    server = MySqlServer.start(kind);
  }

  @AfterParameterizedClassInvocation
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"COPYING, true", "STREAMING, false"})
  void restartNeedsNoNewCopy(Phase phase, boolean crash) throws SQLException {
    try (Drill drill = new Drill(server, phase)) {
      drill.restart(server, crash);
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @ParameterizedTest
  @EnumSource
  void killedDumpThreadIsReplaced(Phase phase) throws SQLException {
    try (Drill drill = new Drill(server, phase);
        Session admin = server.connect("")) {
      admin.run(
          "KILL "
              + admin.value(
                  "SELECT MAX(id) FROM information_schema.processlist"
                      + " WHERE command LIKE 'Binlog Dump%'"));
      drill.awaitInHistory("stalled");
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @ParameterizedTest
  @EnumSource
  void purgePastThePositionCopiesAgain(Phase phase) throws SQLException {
    try (TcpProxy proxy = new TcpProxy(server);
        Drill drill = new Drill(new Bank(server), proxy, phase);
        Session admin = server.connect("")) {
      proxy.refuse();
      Drill.awaitStatus(drill.mirror, "stalled");
      drill.bank.awaitMoreTransfers();
      admin.run("FLUSH BINARY LOGS");
      Drill.purgeAllButTheLastBinlog(admin);
      proxy.restore();
      drill.awaitInHistory("purged");
      drill.assertRecovered();
    }
  }

  @ParameterizedTest
  @EnumSource
  void resetUnderARunningStreamCopiesAgain(Phase phase) throws SQLException {
    try (Drill drill = new Drill(server, phase)) {
      server.run(reset());
      drill.awaitInHistory("reset");
      drill.assertRecovered();
    }
  }

  @Test
  void syncStraightAfterAResetSeesTheNewHistory() throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)");
      for (int inserts : new int[] {1, 1, 3}) {
        db.assertSameTables();
        db.run(reset());
        db.run(Collections.nCopies(inserts, "INSERT INTO t VALUES ()").toArray(String[]::new));
      }
      db.assertSameTables();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void resetThatCountedPastThePositionIsCaught(boolean streamedAnything, @TempDir Path dataDir)
      throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)", reset(), "INSERT INTO t VALUES ()");
      try (Mirror first = db.openMirror("dataDir=" + dataDir).sync()) {
        if (streamedAnything) {
          db.run("INSERT INTO t VALUES ()");
        }
        first.sync();
      }
      db.run(reset());
      db.run(Collections.nCopies(5, "INSERT INTO t VALUES ()").toArray(String[]::new));
      Mirror second = db.openMirror("dataDir=" + dataDir);
      assertThat(second.difference(db.mysql(), "SELECT * FROM t", false)).isEmpty();
      assertThat(Drill.history(second)).contains("now names another transaction");
    }
  }

  @Test
  void resetToALaterFileIsNotTakenForAPurge(@TempDir Path dataDir) throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)", reset(), "INSERT INTO t VALUES ()");
      db.openMirror("dataDir=" + dataDir).sync().close();
      db.run(reset() + " TO 100");
      db.run(Collections.nCopies(5, "INSERT INTO t VALUES ()").toArray(String[]::new));
      db.openMirror("dataDir=" + dataDir).assertSameTables(db.mysql());
    }
  }

  /** Only the second in which they began tells the two binlogs apart. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void resetStraightAfterAnotherIsCaught(boolean streamedAnything, @TempDir Path dataDir)
      throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT) ENGINE = MyISAM");
      db.openMirror().sync().close(); // a warm JVM takes the steps below within a second
      Await.until("a second begins", () -> db.mysql().number("SELECT MICROSECOND(NOW(6))") < 1e5);
      db.run(reset());
      try (Mirror first = db.openMirror("dataDir=" + dataDir).sync()) {
        db.run(streamedAnything ? "INSERT INTO t VALUES ()" : "DO 0");
        first.sync();
      }
      db.run("INSERT INTO t VALUES ()", reset(), "INSERT INTO t VALUES ()");

      Mirror second = db.openMirror("dataDir=" + dataDir);
      assertThat(second.difference(db.mysql(), "SELECT * FROM t", false)).isEmpty();
    }
  }

  @Test
  void restartEmptiesAMemoryTableThatNobodyOpens() throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE cache (id INT PRIMARY KEY) ENGINE = MEMORY",
          "CREATE TABLE t (id INT PRIMARY KEY)",
          "INSERT INTO cache VALUES (1)");
      Mirror mirror = db.openMirror("maxWaitTimeWhenMysqlUnavailable=100").sync();

      server.restart();
      server.run("INSERT INTO %s.t VALUES (1)".formatted(db.name()));

      assertThat(mirror.sync().number("SELECT COUNT(*) FROM cache")).isZero();
      assertThat(mirror.reloadedTables()).containsExactly("cache");
    }
  }

  @Test
  void purgeOfWhatTheMirrorHasReadNeedsNoNewCopy(@TempDir Path dataDir) throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)");
      try (Mirror first = db.openMirror("dataDir=" + dataDir).sync()) {
        db.run("INSERT INTO t VALUES ()", "FLUSH BINARY LOGS");
        first.sync();
      }
      Drill.purgeAllButTheLastBinlog(db.mysql());
      db.run("INSERT INTO t VALUES ()");
      Mirror second = db.openMirror("dataDir=" + dataDir);
      second.assertSameTables(db.mysql());
      assertThat(second.reloadedTables()).as(Drill.history(second)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5})
  void serverRestoredFromAnOlderBackupCopiesAgain(int writesAfterRestore, @TempDir Path folder)
      throws Exception {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, era TEXT)",
          "INSERT INTO t VALUES (1, 'kept')");
      Path data = Path.of(db.mysql().value("SELECT @@datadir"));
      assumeTrue(Files.exists(data), "the server's files are on this machine");
      String insert = "INSERT INTO " + db.name() + ".t (era) VALUES ('%s')";
      String dataDir = "dataDir=" + folder.resolve("mirror");
      server.stop();
      copyTree(data, folder.resolve("backup"));
      server.restart();
      try (Mirror first = db.openMirror(dataDir).sync()) {
        server.run(insert.formatted("lost"), insert.formatted("lost"));
        first.sync();
      }
      server.stop();
      Files.move(data, data.resolveSibling("replaced" + writesAfterRestore));
      copyTree(folder.resolve("backup"), data);
      server.restart();
      server.run(
          Collections.nCopies(writesAfterRestore, insert.formatted("new")).toArray(String[]::new));
      Mirror second = db.openMirror(dataDir);
      assertThat(second.difference(db.connect(), "SELECT * FROM t", false)).isEmpty();
      assertThat(second.reloadedTables()).containsExactly("t");
    }
  }

  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }

  @Test
  void damagedBinlogEventIsNeverApplied(@TempDir Path dataDir) throws Exception {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY, note TEXT)", "FLUSH BINARY LOGS");
      db.openMirror("dataDir=" + dataDir).sync().close();
      db.run("INSERT INTO t VALUES (1, 'private note')");
      List<String> files = db.mysql().column("SHOW BINARY LOGS");
      Path binlog = Path.of(db.mysql().value("SELECT @@datadir"), files.get(files.size() - 1));
      assumeTrue(Files.exists(binlog), "the server's files are on this machine");
      try (RandomAccessFile file = new RandomAccessFile(binlog.toFile(), "rw")) {
        file.seek(Files.readString(binlog, ISO_8859_1).lastIndexOf("private note"));
        file.write('P');
      }
      Mirror mirror = db.openMirror("dataDir=" + dataDir);
      mirror.assertSameTables(db.mysql());
      assertThat(Drill.history(mirror))
          .contains("fails its checksum")
          .doesNotContain("rivate note");
    }
  }

  @Test
  void checksumsMayBeTurnedOffAndOnUnderTheStream() throws SQLException {
    try (Drill drill = new Drill(server, Phase.STREAMING)) {
      for (String algorithm : List.of("NONE", "CRC32")) {
        server.run("SET GLOBAL binlog_checksum = " + algorithm);
        drill.bank.awaitMoreTransfers();
        server.openMirror(drill.bank.name(), "sourceName=another").sync().close();
      }
      drill.assertRecoveredWithoutNewCopy();
      assertThat(Drill.history(drill.mirror)).doesNotContain("stalled");
    }
  }

  private String reset() throws SQLException {
    return kind != ServerKind.MARIADB && server.isAtLeast("8.2")
        ? "RESET BINARY LOGS AND GTIDS"
        : "RESET MASTER";
  }
}
