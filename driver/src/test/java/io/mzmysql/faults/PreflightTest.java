package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreflightTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @ParameterizedTest
  @CsvSource({"FILE_OFFSET, REPLICATION CLIENT", "MARIADB, BINLOG MONITOR"})
  void oneErrorListsEveryFaultAndItsSqlMendsThem(ServerKind kind, String monitor)
      throws SQLException {
    try (MySqlServer server =
        MySqlServer.start(kind, "--binlog-format=MIXED", "--binlog-row-image=MINIMAL")) {
      server.run("CREATE DATABASE shop", "CREATE USER reader IDENTIFIED BY 'pw'");
      String message =
          catchThrowable(() -> server.openMirror("shop", "user=reader", "password=pw"))
              .getMessage();
      assertThat(message)
          .contains(
              "binlog_format is MIXED",
              "binlog_row_image is MINIMAL",
              "lacks REPLICATION SLAVE",
              "lacks " + monitor,
              "lacks SELECT on `shop`.*",
              "managed service",
              "capture=poll");

      Matcher remedies = Pattern.compile("(SET PERSIST|SET GLOBAL|GRANT) [^;]+").matcher(message);
      server.run(remedies.results().map(remedy -> remedy.group()).toArray(String[]::new));
      try (Mirror mirror = server.openMirror("shop", "user=reader", "password=pw")) {
        assertThat(mirror.sync().status()).isEqualTo("running");
      }
    }
  }

  @Test
  @Tag("slow")
  void binlogFilterSilentReplicaAndMissingBinlogAreNamed() throws SQLException {
    try (MySqlServer server =
        MySqlServer.start(
            ServerKind.GTID, "--binlog-ignore-db=shop", "--log-replica-updates=OFF")) {
      server.run("CREATE DATABASE shop", "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1'");
      assertThatThrownBy(() -> server.openMirror("shop"))
          .hasMessageContainingAll("binlog-ignore-db is shop", "log_replica_updates is OFF");
      server.restart("--binlog-do-db=other", "--skip-replica-start");
      assertThatThrownBy(() -> server.openMirror(""))
          .hasMessageContaining("binlog-do-db is other, which keeps shop out");
      server.restart("--skip-log-bin");
      assertThatThrownBy(() -> server.openMirror("shop"))
          .hasMessageContainingAll("log_bin is OFF", "capture=poll");
    }
  }

  @Test
  @Tag("slow")
  void mariaDbAsItIsInstalledIsToldWhatToChange() throws SQLException {
    try (MySqlServer server =
        MySqlServer.start(ServerKind.MARIADB, "--skip-log-bin", "--binlog-format=MIXED")) {
      assertThatThrownBy(() -> server.openMirror(""))
          .hasMessageContainingAll("Add log_bin", "binlog_format is MIXED", "capture=poll");
      server.restart("--log-bin=binlog", "--binlog-format=ROW", "--skip-log-slave-updates");
      server.run("CHANGE MASTER TO MASTER_HOST = '127.0.0.1'");
      assertThatThrownBy(() -> server.openMirror(""))
          .hasMessageContaining("log_slave_updates is OFF");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"REQUIRED", "DISABLED"})
  void serverThatGreetsLikeAuroraIsMirrored(String sslMode) throws SQLException {
    db.run("CREATE TABLE t (id CHAR(1) PRIMARY KEY)", "INSERT INTO t VALUES ('😀')");
    try (TcpProxy proxy = new TcpProxy(db.server())) {
      proxy.greetAs("8.0.mysql_aurora.3.04.0");
      try (Mirror mirror =
          proxy
              .openMirror(db.name(), "sslMode=" + sslMode, "allowPublicKeyRetrieval=true")
              .sync()) {
        db.run("INSERT INTO t VALUES ('é')");
        mirror.assertSameTables(db.mysql());
      }
    }
  }

  @Test
  void mariaDbThatGreetsLikeRelease11IsMirrored() throws SQLException {
    try (TestDatabase maria = new TestDatabase(ServerKind.MARIADB);
        TcpProxy proxy = new TcpProxy(maria.server())) {
      maria.run("CREATE TABLE t SELECT 1 n");
      proxy.greetAs("11.0.6-MariaDB-log");
      try (Mirror mirror = proxy.openMirror(maria.name())) {
        mirror.assertSameTables(maria.mysql());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"5.7.44-log, MySQL 5.7", "10.6.16-MariaDB, MariaDB 10.6"})
  void oldServerIsRefusedByNameBeforeTheLogin(String greeting, String name) {
    try (TcpProxy proxy = new TcpProxy(db.server())) {
      proxy.greetAs(greeting);
      assertThatThrownBy(() -> proxy.openMirror("", "password=wrong"))
          .hasMessageStartingWith("The server is " + name)
          .hasFieldOrPropertyWithValue("SQLState", "0A000");
    }
  }

  @Test
  void unknownDatabaseFailsAsInMySql() {
    assertThatThrownBy(() -> db.server().openMirror("no_such_database"))
        .hasFieldOrPropertyWithValue("errorCode", 1049);
  }
}
