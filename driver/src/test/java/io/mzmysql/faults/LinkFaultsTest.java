package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.faults.Drill.Phase;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LinkFaultsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  private final TcpProxy proxy = new TcpProxy(db.server());

  @AfterEach
  void closeProxy() {
    proxy.close();
  }

  @ParameterizedTest
  @EnumSource
  void linkCutInMidEventStallsThenResumes(Phase phase) throws SQLException {
    try (Drill drill = new Drill(new Bank(db.server()), proxy, phase)) {
      for (int bytes : new int[] {777, 20_011, 40_003}) {
        long cut = proxy.bytesDelivered() + bytes;
        proxy.cutAfter(bytes);
        Await.until("the link is cut", () -> proxy.bytesDelivered() > cut);
      }
      drill.awaitInHistory("stalled");
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void frozenLinkIsNoticed(Phase phase) throws SQLException {
    try (Drill drill = new Drill(new Bank(db.server()), proxy, phase)) {
      proxy.freeze();
      Drill.awaitStatus(drill.mirror, "stalled");
      proxy.restore();
      drill.assertRecoveredWithoutNewCopy();
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void slowLinkLagsAndNeverStalls(Phase phase) throws SQLException {
    try (Drill drill = new Drill(new Bank(db.server()), proxy, phase)) {
      proxy.slowTo(20_000);
      Await.until(
          "the lag shows",
          () ->
              drill.mirror.number(
                      "SELECT COUNT(*) FROM mz_internal.mz_source_statuses"
                          + " WHERE lag_ms > 1000 AND transactions_behind > 0")
                  == 1);
      proxy.restore();
      drill.assertRecoveredWithoutNewCopy();
      assertThat(Drill.history(drill.mirror)).doesNotContain("stalled");
    }
  }

  @Test
  void lostServerIsReadOnlyWhenAllowedAndWithAWarning() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    try (Mirror strict = proxy.openMirror(db.name(), "waitTimeout=300ms");
        Mirror lenient = proxy.openMirror(db.name(), "allowsQueryWhenMysqlLost=true").sync();
        Statement statement = lenient.connection().createStatement()) {
      proxy.refuse();
      Drill.awaitStatus(strict, "stalled");
      assertThatThrownBy(() -> strict.rows("SELECT * FROM t"))
          .hasMessageContaining("allowsQueryWhenMysqlLost")
          .hasFieldOrPropertyWithValue("SQLState", "08S01");
      assertThat(statement.executeQuery("SELECT * FROM t").next()).isTrue();
      assertThat(statement.getWarnings().getMessage()).contains("Its age is");

      db.run("INSERT INTO t VALUES (2)");
      proxy.restore();
      try (Mirror fresh = proxy.openMirror(db.name(), "allowsQueryWhenMysqlLost=true")) {
        assertThat(fresh.number("SELECT COUNT(*) FROM t")).isEqualTo(2);
      }
      statement.executeQuery("SELECT * FROM t");
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
  }

  @Test
  void negativeRetryIntervalFailsTheSource() throws SQLException {
    try (Mirror mirror = proxy.openMirror(db.name(), "maxWaitTimeWhenMysqlUnavailable=-1").sync()) {
      proxy.cut();
      Drill.awaitStatus(mirror, "failed");
      assertThatThrownBy(mirror::sync).hasMessageContaining("maxWaitTimeWhenMysqlUnavailable");
    }
  }

  @Test
  void timeoutCancelAndInterruptEndAWaitAndHarmNothing() throws Exception {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    try (Mirror mirror = proxy.openMirror(db.name()).sync();
        Statement statement = mirror.connection().createStatement()) {
      proxy.freeze();
      FutureTask<Boolean> sync = new FutureTask<>(() -> statement.execute("CALL mz_sync()"));
      new Thread(sync).start();
      Await.until(
          "the wait is cancelled",
          () -> {
            statement.cancel();
            return sync.isDone();
          });
      assertThatThrownBy(sync::get).hasMessageContaining("cancelled");

      Thread.currentThread().interrupt();
      assertThatThrownBy(mirror::sync).isInstanceOf(SQLException.class);
      assertThat(Thread.interrupted()).isTrue();

      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("CALL mz_sync()"))
          .isInstanceOf(SQLTimeoutException.class);

      proxy.restore();
      db.run("INSERT INTO t VALUES (2)");
      mirror.assertSameTables(db.mysql());
    }
  }

  @Test
  void mirrorsOfOneServerNeverEvictEachOther() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)");
    List<Mirror> mirrors = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      mirrors.add(db.openMirror("sourceName=s" + i).sync());
    }
    db.run("INSERT INTO t VALUES (1)");
    for (Mirror mirror : mirrors) {
      mirror.assertSameTables(db.mysql());
      assertThat(Drill.history(mirror)).doesNotContain("stalled");
    }
  }
}
