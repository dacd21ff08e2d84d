package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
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
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL's settings change under a mirror, above all {@code gtid_mode}. */
@Tag("slow")
class ChangedSettingsTest {
  private static final List<String> UP = List.of("OFF_PERMISSIVE", "ON_PERMISSIVE", "ON");
  private static final List<String> DOWN = List.of("ON_PERMISSIVE", "OFF_PERMISSIVE", "OFF");
  private static final String POSITION = "SELECT gtid_executed FROM mz_internal.mz_source_statuses";
  private static final String INSERT = "INSERT INTO t VALUES ()";

  @AutoClose private static MySqlServer server = MySqlServer.start(ServerKind.GTID);

  @ParameterizedTest
  @EnumSource
  void gtidsMayBeTurnedOffAndOnUnderTheStream(Phase phase) throws SQLException {
    try (Drill drill = new Drill(server, phase)) {
      for (List<String> steps : List.of(DOWN, UP)) {
        for (String mode : steps) {
          setMode(mode);
          drill.bank.awaitMoreTransfers();
          drill.mirror.sync();
        }
        Await.until(
            "the position is of the new kind",
            () -> drill.mirror.value(POSITION).startsWith("binlog.") == steps.equals(DOWN));
      }
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Test
  void gtidsMayBeTurnedOffAndOnWhileTheMirrorIsStopped(@TempDir Path dataDir) throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)");
      db.openMirror("dataDir=" + dataDir).sync().close();
      for (List<String> steps : List.of(DOWN, UP)) {
        steps.forEach(ChangedSettingsTest::setMode);
        db.run(INSERT);
        try (Mirror mirror = db.openMirror("dataDir=" + dataDir)) {
          mirror.assertSameTables(db.mysql());
          assertThat(mirror.reloadedTables()).as(Drill.history(mirror)).isEmpty();
          assertThat(mirror.value(POSITION).startsWith("binlog.")).isEqualTo(steps.equals(DOWN));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unreadTransactionWithNoGtidCopiesAgainOnceGtidsAreOn(
      boolean followedWithout, @TempDir Path dataDir) throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)");
      db.openMirror("dataDir=" + dataDir).sync().close();
      DOWN.forEach(ChangedSettingsTest::setMode);
      if (followedWithout) {
        db.openMirror("dataDir=" + dataDir).sync().close();
      }
      db.run(INSERT);
      UP.forEach(ChangedSettingsTest::setMode);
      Mirror mirror = db.openMirror("dataDir=" + dataDir);
      mirror.assertSameTables(db.mysql());
      assertThat(mirror.reloadedTables()).containsExactly("t");
    }
  }

  @Test
  void writesWhileTheBinlogWasSeenToBeOffCopyAgain(@TempDir Path dataDir) throws SQLException {
    try (MySqlServer own = MySqlServer.start()) {
      own.run("CREATE DATABASE d", "CREATE TABLE d.t (n INT)");
      own.openMirror("d", "dataDir=" + dataDir).sync().close();
      Mirror running = own.openMirror("d").sync();
      own.restart("--skip-log-bin");
      own.run("INSERT INTO d.t VALUES (1)");
      assertThatThrownBy(() -> own.openMirror("d", "dataDir=" + dataDir))
          .hasMessageContaining("log_bin is OFF");
      Await.until("it is seen", () -> Drill.history(running).contains("log_bin is OFF"));

      own.restart("--log-bin=binlog");
      try (running;
          Mirror stopped = own.openMirror("d", "dataDir=" + dataDir)) {
        Await.until("it follows again", () -> "running".equals(running.status()));
        assertThat(running.sync().column("SELECT n FROM t")).containsExactly("1");
        assertThat(stopped.column("SELECT n FROM t")).containsExactly("1");
      }
    }
  }

  @Test
  void transactionsThatNoBinlogHoldsCopyAgain() throws SQLException {
    try (TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)");
      db.assertSameTables();
      db.run(
          "SET sql_log_bin = 0",
          "INSERT INTO t VALUES (1)",
          "SET GLOBAL gtid_purged = '+%s:1'".formatted(UUID.randomUUID()));
      db.assertSameTables();
    }
  }

  @Test
  void changedRowImageAndShortRetentionAreReportedWhileTheMirrorRuns() throws SQLException {
    try (Drill drill = new Drill(server, Phase.STREAMING)) {
      server.run(
          "SET GLOBAL binlog_row_image = MINIMAL",
          // RDS keeps its setting in this table.
          "CREATE TABLE mysql.rds_configuration (name VARCHAR(100) PRIMARY KEY, value VARCHAR(100))",
          "INSERT INTO mysql.rds_configuration VALUES ('binlog retention hours', '2')");
      drill.bank.startTransfers();
      drill.awaitInHistory("binlog_row_image is MINIMAL");
      drill.awaitInHistory("retention is only 7200 seconds");
      assertThat(
              drill.mirror.number(
                  "SELECT binlog_retention_seconds FROM mz_internal.mz_source_statistics"))
          .isEqualTo(7200);
      drill.assertRecoveredWithoutNewCopy();
    } finally {
      server.run(
          "SET GLOBAL binlog_row_image = FULL", "DROP TABLE IF EXISTS mysql.rds_configuration");
    }
  }

  /** MySQL refuses a step while a transaction of the old kind is committing. */
  private static void setMode(String mode) {
    Await.until(
        "gtid_mode is " + mode,
        () -> {
          try {
            server.run("SET GLOBAL gtid_mode = " + mode);
            return true;
          } catch (SQLException busy) {
            return false;
          }
        });
  }
}
