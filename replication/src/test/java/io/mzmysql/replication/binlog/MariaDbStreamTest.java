package io.mzmysql.replication.binlog;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MariaDbStreamTest {
  @AutoClose
  private static final MySqlServer SERVER =
      MySqlServer.start(
          ServerKind.MARIADB,
          "--log-bin-compress",
          "--log-bin-compress-min-len=40",
          "--binlog-row-metadata=FULL");

  @RegisterExtension final TestDatabase db = new TestDatabase(SERVER);

  @BeforeEach
  void createTable() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, body LONGBLOB)");
  }

  @Test
  void compressedEventsArriveAsPlainOnes() throws SQLException {
    String ddl = "ALTER TABLE t COMMENT = '%s'".formatted("long ".repeat(50));
    Transcript seen =
        Transcript.of(
            db,
            "BEGIN",
            "INSERT INTO t VALUES (1, REPEAT('a', 900000))",
            "UPDATE t SET id = 2",
            "COMMIT",
            "FLUSH BINARY LOGS",
            "SET gtid_domain_id = 7",
            "DELETE FROM t",
            ddl);
    assertThat(String.join("; ", seen.lines))
        .isEqualTo(
            "begin; INSERT t; UPDATE t; commit; begin; DELETE t; commit; begin; %s; commit", ddl);
    assertThat(seen.images.get(0)).hasSize(900_009).endsWith('a');
    assertThat(db.mysql().rows("SHOW BINLOG EVENTS").toString()).contains("Update_rows_compressed");
  }

  @Test
  void framesEveryKindOfXaTransaction() throws SQLException {
    Transcript seen =
        Transcript.of(
            db,
            "XA START 'z', 'b', 3",
            "INSERT INTO t VALUES (1, '')",
            "XA END 'z', 'b', 3",
            "XA PREPARE 'z', 'b', 3",
            "XA COMMIT 'z', 'b', 3",
            "XA START 'b'",
            "DELETE FROM t",
            "XA END 'b'",
            "XA COMMIT 'b' ONE PHASE");
    assertThat(String.join("; ", seen.lines))
        .isEqualTo(
            "begin; xa X'7a',X'62',3; INSERT t; prepare X'7a',X'62',3; "
                + "begin; verdict X'7a',X'62',3 true; commit; begin; DELETE t; commit");
  }

  @Test
  void alterInTwoPhasesCountsOnceAndOnlyIfItCommits() throws SQLException {
    db.run("INSERT INTO t VALUES (1, 'x'), (2, 'x')", "SET binlog_alter_two_phase = ON");
    String ddl = "ALTER TABLE t ADD n INT, FORCE";
    String failing =
        "BEGIN NOT ATOMIC DECLARE CONTINUE HANDLER FOR 1062 DO 0; ALTER TABLE t ADD UNIQUE (body(1)); END";
    assertThat(Transcript.of(db, failing, ddl).lines).containsExactly("begin", ddl, "commit");
  }

  @Test
  void statementCarriesItsSession() throws SQLException {
    QueryEvent event =
        Transcript.of(
                db,
                "SET timestamp = 1700000000.25, explicit_defaults_for_timestamp = OFF",
                "ALTER TABLE t ADD at DATETIME(6) DEFAULT NOW(6)")
            .queries
            .get(0);
    assertThat(event.startMicros()).isEqualTo(1_700_000_000_250_000L);
    assertThat(event.explicitDefaultsForTimestamp()).isFalse();
  }

  @Test
  void tableMapCountsGeometryAmongTheStrings() throws SQLException {
    db.run(
        "CREATE TABLE m (y YEAR, b BIT, g GEOMETRY, u INT UNSIGNED, l CHAR(3) COLLATE latin1_bin)");
    List<TableMap.Column> columns =
        Transcript.of(db, "INSERT INTO m VALUES ()").maps.get(0).columns();
    assertThat(columns.get(3).unsigned()).isTrue();
    assertThat(columns.get(4).collation()).isEqualTo(47);
  }
}
