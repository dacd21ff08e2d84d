package io.mzmysql.replication.binlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinlogStreamTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createTable() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, body LONGBLOB)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"OFF", "ON"})
  void deliversWholeTransactionsCompressedOrNot(String compression) throws SQLException {
    Transcript seen =
        Transcript.of(
            db,
            "SET binlog_transaction_compression = " + compression,
            "BEGIN",
            "INSERT INTO t VALUES (1, REPEAT('a', 900000))",
            "SAVEPOINT s",
            "UPDATE t SET id = 2",
            "COMMIT",
            "FLUSH BINARY LOGS",
            "SET binlog_row_image = MINIMAL",
            "DELETE FROM t");
    assertThat(String.join("; ", seen.lines))
        .isEqualTo(
            "begin; INSERT t; SAVEPOINT `s`; UPDATE t; commit; begin; DELETE t in part; commit");
    assertThat(seen.maps.get(1)).isSameAs(seen.maps.get(0));
  }

  @Test
  void framesEveryKindOfXaTransaction() throws SQLException {
    Transcript seen =
        Transcript.of(
            db,
            "XA START 'a'",
            "INSERT INTO t VALUES (1, '')",
            "XA END 'a'",
            "XA PREPARE 'a'",
            "XA ROLLBACK 'a'",
            "XA START 'b'",
            "INSERT INTO t VALUES (1, '')",
            "XA END 'b'",
            "XA COMMIT 'b' ONE PHASE");
    assertThat(String.join("; ", seen.lines))
        .isEqualTo(
            "begin; xa X'61',X'',1; INSERT t; prepare X'61',X'',1; "
                + "begin; verdict X'61',X'',1 false; commit; "
                + "begin; xa X'62',X'',1; INSERT t; commit");
  }

  @Test
  void statementCarriesItsSession() throws SQLException {
    String ddl = "ALTER TABLE t ADD at DATETIME(6) DEFAULT NOW(6)";
    Transcript seen =
        Transcript.of(
            db,
            "INSERT INTO t VALUES (1, '')",
            "SET sql_mode = ANSI_QUOTES, time_zone = '+05:30', timestamp = 1700000000.25",
            "SET foreign_key_checks = 0, collation_connection = latin1_bin",
            ddl);
    assertThat(seen.lines).endsWith("begin", ddl, "commit");
    QueryEvent event = seen.queries.get(0);
    assertThat(event.database()).isEqualTo(db.name());
    assertThat(event.databases()).containsExactly(db.name());
    assertThat(event.sqlMode()).isEqualTo(4);
    assertThat(event.timeZone()).isEqualTo("+05:30");
    assertThat(event.startMicros()).isEqualTo(1_700_000_000_250_000L);
    assertThat(event.connectionCollation()).isEqualTo(47);
    assertThat(event.foreignKeyChecks()).isFalse();
  }

  @Test
  void tableMapGivesSignsAndCollations() throws SQLException {
    db.run(
        "CREATE TABLE m (y YEAR, e ENUM('x'), s INT NOT NULL, u INT UNSIGNED, g GEOMETRY, j JSON,"
            + " l CHAR(3) COLLATE latin1_bin, c CHAR(255), b BLOB,"
            + " KEY ((CAST(j AS CHAR(9) ARRAY))))");
    List<TableMap.Column> columns =
        Transcript.of(db, "INSERT INTO m (s) VALUES (1)").maps.get(0).columns();
    assertThat(columns.subList(2, 4))
        .extracting(column -> column.unsigned() + " " + column.nullable())
        .containsExactly("false false", "true true");
    assertThat(columns.subList(6, 9))
        .extracting(TableMap.Column::collation)
        .containsExactly(47, 255, 63);
  }

  @Test
  void rowsLargerThanAPacketArriveWholeAndAreNotReadTwice() throws SQLException {
    int size = 20_000_000;
    assertThat(
            Transcript.of(db, "INSERT INTO t VALUES (1, REPEAT('a', %d))".formatted(size))
                .images
                .get(0))
        .hasSize(size + 9);
    assertThat(Transcript.of(db, "INSERT INTO t VALUES (2, '')").images).hasSize(1);
    assertThat(Transcript.of(db).lines).isEmpty();
  }

  @Test
  void followsAndResumesFromTaggedGtids() throws SQLException {
    assumeTrue(db.server().isAtLeast("8.3"), "GTID tags came with MySQL 8.3");
    db.run("SET gtid_next = 'AUTOMATIC:stream_test'", "INSERT INTO t VALUES (1, '')");
    Transcript seen = Transcript.of(db, "DELETE FROM t", "SET gtid_next = 'AUTOMATIC'");
    assertThat(seen.lines).containsExactly("begin", "DELETE t", "commit");
  }
}
