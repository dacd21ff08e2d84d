package io.mzmysql.testkit;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MySqlServerTest {
  @ParameterizedTest
  @EnumSource(names = {"GTID", "MARIADB"})
  @Tag("slow")
  void killedServerComesBackWithItsDataAndFeedsAReplica(ServerKind kind) throws SQLException {
    try (MySqlServer source = MySqlServer.start(kind)) {
      source.run("CREATE DATABASE d", "CREATE TABLE d.t (id INT)", "INSERT INTO d.t VALUES (1)");
      source.kill();
      assertThatThrownBy(() -> source.connect("d")).isInstanceOf(SQLException.class);
      source.restart();
      try (MySqlServer replica = source.startReplica()) {
        replica.awaitCaughtUpWith(source);
        try (Session session = replica.connect("d")) {
          assertThat(session.rows("SELECT id FROM t")).containsExactly(row(1));
        }
      }
    }
  }

  @Test
  void serverThatCannotStartFailsWithItsLog() {
    assertThatThrownBy(() -> MySqlServer.start("--gtid-mode=SOMETIMES"))
        .hasStackTraceContaining("SOMETIMES");
  }

  @Test
  void versionsCompareByNumber() throws SQLException {
    assertThat(MySqlServer.shared().isAtLeast("8.0.4")).isTrue();
    assertThat(MySqlServer.shared().isAtLeast("100")).isFalse();
  }
}
