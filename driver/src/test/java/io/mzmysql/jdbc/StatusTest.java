package io.mzmysql.jdbc;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.status.SourceState;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.math.BigInteger;
import java.sql.CallableStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StatusTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  private static final List<String> TABLES =
      List.of(
          "mz_internal.mz_source_statuses",
          "mz_internal.mz_source_status_history",
          "mz_internal.mz_source_statistics",
          "mz_internal.mz_table_statuses",
          "mz_source_progress");

  @BeforeEach
  void createTable() throws SQLException {
    db.run(
        "CREATE TABLE t (a INT, b INT, PRIMARY KEY (b, a))", "INSERT INTO t VALUES (1, 1), (2, 2)");
  }

  @Test
  void theSystemTablesDescribeARunningMirror() throws SQLException {
    Mirror mirror = db.mirror().sync();
    db.run("INSERT INTO t VALUES (3, 3)");
    mirror.sync();
    assertThat(mirror.rows("SELECT name, type, status, error FROM mz_internal.mz_source_statuses"))
        .containsExactly(row("mz_source", "mysql", "running", null));
    assertThat(
            mirror.column(
                "SELECT h.status FROM mz_internal.mz_source_status_history h JOIN mz_internal.mz_source_statuses s ON s.id = h.source_id ORDER BY occurred_at"))
        .containsExactly("starting", "running");
    assertThat(
            mirror.rows(
                "SELECT snapshot_records_staged, snapshot_committed, updates_staged, bytes_received > 0 FROM mz_internal.mz_source_statistics"))
        .containsExactly(row(2, 1, 1, 1));
    assertThat(
            mirror.rows(
                "SELECT source_name, table_schema, table_name, status, rows_copied, reloads, sort_key FROM MZ_INTERNAL.MZ_TABLE_STATUSES"))
        .containsExactly(row("mz_source", db.name(), "t", "running", 2, 0, "b, a"));
  }

  @Test
  void progressTilesTheUuidSpace() throws SQLException {
    Mirror mirror = db.openMirror("sourceName=shop").sync();
    BigInteger next = BigInteger.ZERO;
    for (var range : mirror.rows("SELECT * FROM shop_progress")) {
      assertThat(number(range.get(0))).isEqualTo(next);
      next = number(range.get(1)).add(BigInteger.ONE);
    }
    assertThat(next).isEqualTo(BigInteger.TWO.pow(128));
    String server = db.mysql().value("SELECT @@server_uuid");
    long coming =
        mirror.number(
            "SELECT transaction_id FROM shop_progress WHERE '%s' BETWEEN source_id_lower AND source_id_upper"
                .formatted(server));
    String visible = mirror.value("SELECT gtid_executed FROM mz_internal.mz_source_statuses");
    assertThat(
            db.mysql()
                .number("SELECT GTID_SUBSET('%s:%d', '%s')".formatted(server, coming - 1, visible)))
        .isOne();
  }

  private static BigInteger number(String uuid) {
    return new BigInteger(uuid.replace("-", ""), 16);
  }

  @Test
  void whileMysqlIsLostTheSystemTablesAnswerAndOtherQueriesFailOrWarn() throws Exception {
    try (var proxy = new TcpProxy(db.server());
        Mirror strict = proxy.openMirror(db.name(), "waitTimeout=100ms");
        Mirror lenient = proxy.openMirror(db.name(), "allowsQueryWhenMysqlLost=true").sync();
        Statement statement = lenient.connection().createStatement()) {
      proxy.refuse();
      Await.until("stalled", () -> "stalled".equals(strict.status()));
      for (String table : TABLES) {
        assertThat(strict.rows("SELECT * FROM " + table).toString())
            .isNotEqualTo("[]")
            .doesNotContain(MySqlServer.PASSWORD);
      }
      assertThat(strict.value("SELECT details->>'$.hint' FROM mz_internal.mz_source_statuses"))
          .isNotBlank();
      assertThat(strict.connection().isValid(1)).isTrue();
      assertThatThrownBy(() -> strict.rows("SELECT * FROM t"))
          .hasMessageContaining("allowsQueryWhenMysqlLost");
      assertThat(Drivers.rows(statement.executeQuery("SELECT a FROM t"))).hasSize(2);
      assertThat(lenient.rows("SHOW WARNINGS"))
          .singleElement()
          .asString()
          .contains(statement.getWarnings().getMessage());
    }
  }

  @Test
  void waitingForAGtidSetEndsWhenItIsVisibleOrAtATimeout() throws SQLException {
    Mirror mirror = db.mirror();
    db.run("INSERT INTO t VALUES (3, 3)");
    try (CallableStatement call = mirror.connection().prepareCall("{call mz_wait_for_gtid(?)}")) {
      call.setString(1, db.mysql().value("SELECT @@gtid_executed"));
      assertThat(call.execute()).isFalse();
      assertThat(mirror.number("SELECT COUNT(*) FROM t")).isEqualTo(3);
    }
    Mirror impatient = db.openMirror("waitTimeout=50ms");
    assertThatThrownBy(
            () -> impatient.run("CALL mz_wait_for_gtid('11111111-1111-1111-1111-111111111111:1')"))
        .isInstanceOf(SQLTimeoutException.class);
    assertThatThrownBy(() -> mirror.run("CALL mz_wait_for_gtid('nonsense')"))
        .hasMessageContaining("GTID");
    assertThatThrownBy(() -> mirror.run("CALL mz_wait_for_gtid()"))
        .hasFieldOrPropertyWithValue("errorCode", 1318);
  }

  @Test
  void reloadFindsAWriteThatWasNotLogged() throws SQLException {
    Mirror mirror = db.mirror().sync();
    db.run("SET sql_log_bin = 0", "DELETE FROM t WHERE a = 1", "SET sql_log_bin = 1");
    assertThat(mirror.sync().number("SELECT COUNT(*) FROM t")).isEqualTo(2);
    mirror.run("CALL mz_reload('%s.t')".formatted(db.name()));
    assertThat(mirror.number("SELECT COUNT(*) FROM t")).isEqualTo(1);
    assertThat(mirror.reloadedTables()).containsExactly("t");
    assertThatThrownBy(() -> mirror.run("CALL mz_reload('missing')"))
        .hasFieldOrPropertyWithValue("errorCode", 1146);
  }

  @Test
  void syncWarnsOfAFailedTable() throws SQLException {
    try (Statement statement = db.openMirror("excludeColumns=t.a").connection().createStatement()) {
      statement.execute("CALL mz_sync()");
      assertThat((Throwable) statement.getWarnings()).hasMessageContaining(db.name() + ".t");
    }
  }

  @Test
  void mzConnectionOffersTheSameInJava() throws SQLException {
    MzConnection mirror = db.mirror().connection().unwrap(MzConnection.class);
    mirror.sync();
    mirror.reload(db.name(), "t");
    mirror.waitForGtid(db.mysql().value("SELECT @@gtid_executed"));
    mirror.optimize(db.name(), "t", true);
    mirror.sync();
    assertThat(mirror.sourceStatus().last().state()).isEqualTo(SourceState.RUNNING);
    assertThat(mirror.statusHistory()).last().isEqualTo(mirror.sourceStatus().last());
    assertThat(mirror.sourceStatistics().snapshotCommitted()).isTrue();
    assertThat(mirror.progress()).anyMatch(range -> range.nextTransaction() != null);
    assertThat(mirror.tableStatuses())
        .singleElement()
        .satisfies(
            table -> {
              assertThat(table.reloads()).isOne();
              assertThat(table.sortKey()).isEqualTo("b, a");
              assertThat(table.bytesOnDisk()).isPositive();
            });
  }
}
