package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class FailoverTest {
  private final MySqlServer primary = MySqlServer.start();
  private final MySqlServer second =
      MySqlServer.start("--replica-parallel-workers=4", "--replica-preserve-commit-order=OFF");

  @AfterEach
  void stopServers() {
    primary.close();
    second.close();
  }

  @ParameterizedTest
  @EnumSource
  void hostListFailsOverWithNoNewCopy(Phase phase) throws SQLException {
    second.follow(primary);
    try (Drill drill = new Drill(new Bank(primary), bothHosts(), phase)) {
      primary.run("SET GLOBAL super_read_only = ON");
      second.awaitCaughtUpWith(primary);
      primary.kill();
      second.run("STOP REPLICA");
      drill.bank.moveTo(second);
      drill.awaitInHistory("stalled");
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void hostThatLacksOurHistoryIsPassedOverForOneThatHasIt(@TempDir Path dataDir)
      throws SQLException {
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

  @Test
  void replicaThatIsBehindIsAwaitedBehindOneName() throws SQLException {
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
  @EnumSource
  void replacedServerIsCopiedAgain(Phase phase) throws SQLException {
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
  @EnumSource
  void multiThreadedReplicaUnderLoadIsFollowed(Phase phase) throws SQLException {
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

  private Endpoint bothHosts() {
    record HostList(String host, int port) implements Endpoint {}
    return new HostList(primary.host() + ":" + primary.port() + "," + second.host(), second.port());
  }
}
