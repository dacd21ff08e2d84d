package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorOptionsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createTables() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret INT, at DATE)",
        "CREATE TABLE log_1 (id INT PRIMARY KEY)",
        "INSERT INTO t VALUES (1, 2, '2024-01-31')");
  }

  /** Tells one replicator from another. */
  private String startOf(String... options) throws SQLException {
    try (Mirror mirror = db.server().openMirror(db.name(), options)) {
      return mirror.value("SELECT MIN(occurred_at) FROM mz_internal.mz_source_status_history");
    }
  }

  @Test
  void connectionsShareAReplicatorUnlessTheyMirrorDifferently() throws SQLException {
    db.mirror();
    String start = startOf();
    assertThat(
            startOf(
                "tinyInt1isBit=true", "consistency=strong", "waitTimeout=1m", "autoReconnect=true"))
        .isEqualTo(start);
    assertThat(startOf("includeTables=t")).isNotEqualTo(start);
  }

  @Test
  void aReplicatorLingersAfterItsLastConnection() throws SQLException {
    assertThat(startOf()).isNotEqualTo(startOf());
    assertThat(startOf("linger=1m")).isEqualTo(startOf("linger=0s"));
  }

  @Test
  void aWrongPasswordDoesNotJoinARunningMirror() throws SQLException {
    db.mirror();
    var source = new MzDataSource(db.server().mirrorUrl(db.name()));
    assertThatThrownBy(() -> source.getConnection(MySqlServer.USER, "hunter"))
        .hasFieldOrPropertyWithValue("SQLState", "28000")
        .message()
        .doesNotContain("hunter");
    try (Connection connection = source.getConnection()) {
      assertThat(connection.getMetaData().getURL())
          .contains(db.name())
          .doesNotContain(MySqlServer.PASSWORD);
    }
  }

  @Test
  void theOptionsChooseTablesAndColumns() throws SQLException {
    Mirror mirror =
        db.openMirror("exclude_tables=log_*", "excludeColumns=t.secret", "textColumns=t.at").sync();
    assertThat(mirror.column("SELECT table_name FROM mz_internal.mz_table_statuses"))
        .containsExactly("t");
    assertThat(mirror.connection().createStatement().executeQuery("SELECT * FROM t").getMetaData())
        .satisfies(
            shape -> assertThat(shape.getColumnCount()).isEqualTo(2),
            shape -> assertThat(shape.getColumnClassName(2)).isEqualTo("java.lang.String"));
    assertThat(
            db.openMirror("excludeColumns=t.id", "skipUnsupportedTables=true")
                .sync()
                .column("SELECT table_name FROM mz_internal.mz_table_statuses"))
        .containsExactly("log_1");
  }

  @Test
  void whileASlowCopyRunsOnlyItsReadersWait() throws SQLException {
    db.run(
        "INSERT INTO log_1 WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT i FROM n");
    Mirror mirror =
        db.openMirror("rateLimiterRowCountPerSecond=1", "includeTables=log_1", "waitTimeout=200ms");
    assertThat(mirror.value("SELECT status FROM mz_internal.mz_table_statuses"))
        .isEqualTo("copying");
    assertThatThrownBy(() -> mirror.rows("SELECT * FROM log_1"))
        .isInstanceOf(SQLTimeoutException.class)
        .hasMessageContaining("waitTimeout");
  }

  @Test
  void orderByOnlyPrimaryKeyStoresNoIndexAndAnswersTheSame() throws SQLException {
    db.run("CREATE INDEX by_date ON t (at)");
    String size = "SELECT bytes_on_disk FROM mz_internal.mz_table_statuses WHERE table_name = 't'";
    Mirror lean = db.openMirror("orderByOnlyPrimaryKey=true").sync();
    assertThat(lean.number(size)).isLessThan(db.mirror().sync().number(size));
    lean.assertSameRows(db.mysql(), "SELECT * FROM t WHERE at = '2024-01-31'");
  }

  @Test
  void retainHistoryDecidesWhetherOldVersionsOutliveAMerge() throws SQLException {
    Mirror keeping = db.openMirror("retainHistory=forever").sync();
    Mirror forgetting = db.openMirror("retainHistory=0s").sync();
    db.run("UPDATE t SET secret = 3");
    String versions = "SELECT secret FROM t ORDER BY _version";
    keeping.sync().run("OPTIMIZE TABLE t FINAL");
    assertThat(keeping.column(versions)).containsExactly("2", "3");
    Await.until(
        "expiry",
        () -> {
          forgetting.sync().run("OPTIMIZE TABLE t FINAL");
          return forgetting.column(versions).equals(List.of("3"));
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxRowsInBuffer=2",
        "maxRowsInBuffers=2",
        "maxBytesInBuffer=32",
        "maxBytesInBuffers=32"
      })
  void aBufferLimitFlushesRowsIntoParts(String limit) throws SQLException {
    Mirror mirror = db.openMirror(limit, "maxFlushDataTime=3600000").sync();
    db.run("INSERT INTO log_1 VALUES (1), (2), (3)");
    Await.until(
        "a flush",
        () ->
            mirror.number(
                    "SELECT parts FROM mz_internal.mz_table_statuses WHERE table_name = 'log_1'")
                > 0);
    assertThat(mirror.number("SELECT COUNT(*) FROM log_1")).isEqualTo(3);
  }
}
