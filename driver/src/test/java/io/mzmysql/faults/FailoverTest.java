package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class FailoverTest {
  @AutoClose private MySqlServer primary;
  @AutoClose private MySqlServer second;

  private void start(ServerKind kind) {
    primary = MySqlServer.start(kind);
    second =
        kind == ServerKind.MARIADB
            ? MySqlServer.start(kind, "--slave-parallel-threads=4")
            : MySqlServer.start(
                kind, "--replica-parallel-workers=4", "--replica-preserve-commit-order=OFF");
  }

  @ParameterizedTest
  @CsvSource({"GTID, COPYING", "GTID, STREAMING", "MARIADB, COPYING"})
  void hostListFailsOverWithNoNewCopy(ServerKind kind, Phase phase) throws SQLException {
    start(kind);
    second.follow(primary);
    try (Drill drill = new Drill(new Bank(primary), bothHosts(), phase)) {
      try (Session lock = primary.connect("")) {
        lock.run("FLUSH TABLES WITH READ LOCK");
        second.awaitCaughtUpWith(primary);
        primary.kill();
      }
      second.run("STOP REPLICA");
      drill.bank.moveTo(second);
      drill.awaitInHistory("stalled");
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void hostThatLacksOurHistoryIsPassedOverForOneThatHasIt(@TempDir Path dataDir)
      throws SQLException {
    start(ServerKind.GTID);
    try (TestDatabase db = new TestDatabase(second)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      db.openMirror("dataDir=" + dataDir).sync().close();
      primary.run("CREATE DATABASE " + db.name());
      try (Mirror mirror = bothHosts().openMirror(db.name(), "dataDir=" + dataDir)) {
        mirror.assertSameTables(db.mysql());
        assertThat(mirror.reloadedTables()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GTID", "MARIADB"})
  void replicaThatIsBehindIsAwaitedBehindOneName(ServerKind kind) throws SQLException {
    start(kind);
    second.follow(primary);
    try (TcpProxy name = new TcpProxy(primary);
        Drill drill = new Drill(new Bank(primary), name, Phase.STREAMING)) {
      second.run("STOP REPLICA SQL_THREAD");
      drill.bank.awaitMoreTransfers();
      drill.mirror.sync();
      name.retarget(second);
      name.cut();
      drill.awaitInHistory("has not yet applied");
      second.run("START REPLICA");
      drill.bank.close();
      second.awaitCaughtUpWith(primary);
      drill.bank.assertMirroredBy(drill.mirror);
      assertThat(drill.mirror.reloadedTables()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"GTID, COPYING", "GTID, STREAMING", "FILE_OFFSET, STREAMING", "MARIADB, STREAMING"})
  void replacedServerIsCopiedAgain(ServerKind kind, Phase phase) throws SQLException {
    start(kind);
    try (TcpProxy name = new TcpProxy(primary);
        Drill drill = new Drill(new Bank(primary), name, phase)) {
      drill.bank.createOn(second);
      name.retarget(second);
      drill.bank.moveTo(second);
      primary.kill();
      drill.awaitInHistory("restored or replaced");
      drill.assertRecovered();
    }
  }

  @ParameterizedTest
  @CsvSource({"GTID, COPYING", "GTID, STREAMING", "FILE_OFFSET, COPYING"})
  void multiThreadedReplicaUnderLoadIsFollowed(ServerKind kind, Phase phase) throws SQLException {
    start(kind);
    second.follow(primary);
    Bank bank = new Bank(primary);
    second.awaitCaughtUpWith(primary);
    for (int i = 0; i < 3; i++) {
      bank.startTransfers();
    }
    try (Drill drill = new Drill(bank, second, phase)) {
      drill.mirror.sync();
      bank.awaitMoreTransfers();
      bank.close();
      second.awaitCaughtUpWith(primary);
      bank.assertMirroredBy(drill.mirror);
      assertThat(drill.mirror.reloadedTables()).isEmpty();
    }
  }

  @Test
  void replicaWithGtidsOutOfOrderAndWithHolesIsFollowed(@TempDir Path dataDir) throws SQLException {
    start(ServerKind.GTID);
    second.follow(primary);
    String origin = UUID.randomUUID().toString();
    try (TestDatabase db = new TestDatabase(primary)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)");
      second.awaitCaughtUpWith(primary);
      for (int number : new int[] {7, 2, 5, 1, 6}) {
        try (Mirror mirror = second.openMirror(db.name(), "dataDir=" + dataDir).sync();
            Session replica = second.connect(db.name())) {
          db.run(
              "SET gtid_next = '%s:%d'".formatted(origin, number),
              "INSERT INTO t VALUES (%d)".formatted(number),
              "SET gtid_next = AUTOMATIC");
          second.awaitCaughtUpWith(primary);
          mirror.assertSameTables(replica);
          assertThat(mirror.value("SELECT gtid_executed FROM mz_internal.mz_source_statuses"))
              .isEqualToIgnoringNewLines(replica.value("SELECT @@global.gtid_executed"));
          assertThat(mirror.reloadedTables()).isEmpty();
        }
      }
    }
  }

  @Test
  void mariaDbDomainsCarryOverToAReplicaButNotToAStrangerWithTheSameGtids(@TempDir Path dataDir)
      throws SQLException {
    start(ServerKind.MARIADB);
    second.follow(primary);
    try (TestDatabase db = new TestDatabase(primary);
        TcpProxy name = new TcpProxy(primary)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)", "CREATE TABLE log (n INT)");
      String[] writes = {
        "SET gtid_domain_id = 5",
        "INSERT INTO t VALUES ()",
        "SET gtid_domain_id = 0",
        // A transaction whose statements and commit have different times.
        "SET timestamp = UNIX_TIMESTAMP() - 20",
        "BEGIN",
        "INSERT INTO log VALUES (1)",
        "SET timestamp = UNIX_TIMESTAMP() + 10",
        "COMMIT",
        "SET timestamp = DEFAULT"
      };
      for (MySqlServer followed : List.of(primary, second, primary)) {
        name.retarget(followed);
        db.run(writes);
        second.awaitCaughtUpWith(primary);
        try (Mirror mirror = name.openMirror(db.name(), "dataDir=" + dataDir)) {
          mirror.assertSameTables(db.mysql());
          assertThat(mirror.reloadedTables()).as(Drill.history(mirror)).isEmpty();
        }
      }

      try (Session stranger = second.connect(db.name())) {
        stranger.run("STOP REPLICA", "SET server_id = " + db.mysql().value("SELECT @@server_id"));
        stranger.run("SET timestamp = 1700000000", "INSERT INTO log VALUES (2)");
        db.run("INSERT INTO log VALUES (3)");
        name.openMirror(db.name(), "dataDir=" + dataDir).sync().close();
        name.retarget(second);
        try (Mirror mirror = name.openMirror(db.name(), "dataDir=" + dataDir)) {
          mirror.assertSameTables(stranger);
        }
      }
    }
  }

  @Test
  void mariaDbFailsOverAndBackUnlessTheReplicaTookAWriteOfItsOwn(@TempDir Path dataDir)
      throws SQLException {
    start(ServerKind.MARIADB);
    second.follow(primary);
    primary.run("CREATE DATABASE d", "CREATE TABLE d.t (n INT)");
    try (TcpProxy name = new TcpProxy(primary)) {
      assertThat(reloadsAfterAWriteOn(primary, name, dataDir)).isEmpty();
      second.awaitCaughtUpWith(primary);
      second.run("STOP REPLICA");
      assertThat(reloadsAfterAWriteOn(second, name, dataDir)).isEmpty();
      primary.run("SET GLOBAL gtid_slave_pos = @@gtid_binlog_pos");
      primary.follow(second);
      primary.awaitCaughtUpWith(second);
      assertThat(reloadsAfterAWriteOn(primary, name, dataDir)).isEmpty();

      // That last write stays in the replica's binlog, behind the GTIDs that follow.
      second.run("INSERT INTO d.t VALUES (2)");
      assertThat(reloadsAfterAWriteOn(second, name, dataDir)).containsExactly("t");
      primary.awaitCaughtUpWith(second);
      assertThat(reloadsAfterAWriteOn(primary, name, dataDir)).containsExactly("t");
    }
  }

  private static List<String> reloadsAfterAWriteOn(MySqlServer server, TcpProxy name, Path dataDir)
      throws SQLException {
    server.run("INSERT INTO d.t VALUES (1)");
    name.retarget(server);
    try (Mirror mirror = name.openMirror("d", "dataDir=" + dataDir).sync();
        Session mysql = server.connect("d")) {
      mirror.assertSameTables(mysql);
      return mirror.reloadedTables();
    }
  }

  private Endpoint bothHosts() {
    record HostList(String host, int port) implements Endpoint {}
    return new HostList(primary.host() + ":" + primary.port() + "," + second.host(), second.port());
  }
}
