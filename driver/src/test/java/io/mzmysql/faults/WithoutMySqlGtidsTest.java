package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample of the mirror's work on MySQL with GTIDs off, and on MariaDB. */
@ParameterizedClass
@EnumSource(names = {"FILE_OFFSET", "MARIADB"})
class WithoutMySqlGtidsTest {
  private static final String COUNT = "SELECT COUNT(*) FROM t";
  private static final String INSERT = "INSERT INTO t VALUES ()";

  @RegisterExtension final TestDatabase db;
  private final boolean mariaDb;

  WithoutMySqlGtidsTest(ServerKind kind) {
    db = new TestDatabase(kind);
    mariaDb = kind == ServerKind.MARIADB;
  }

  @BeforeEach
  void createTables() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT)",
        "CREATE TABLE keyless (n INT)",
        "CREATE TABLE plain (n INT) ENGINE = MyISAM",
        "INSERT INTO keyless VALUES (1), (1)",
        "INSERT INTO plain VALUES (1)");
  }

  @Test
  void mirrorResumesAcrossFilesWithNoNewCopy(@TempDir Path dataDir) throws SQLException {
    for (String last :
        List.of("DO 0", INSERT, "FLUSH BINARY LOGS", "CREATE TABLE u (n INT)", "DO 0")) {
      db.run(INSERT, "INSERT INTO keyless VALUES (2)");
      try (Mirror mirror = db.openMirror("dataDir=" + dataDir).sync()) {
        db.run(last);
        mirror.assertSameTables(db.mysql());
        assertThat(mirror.reloadedTables()).as(Drill.history(mirror)).isEmpty();
      }
    }
  }

  @Test
  void whatGtidConsistencyForbidsIsFollowed() throws SQLException {
    Mirror mirror = db.openMirror().sync();
    for (String end : List.of("COMMIT", "ROLLBACK")) {
      db.run(
          "BEGIN",
          INSERT,
          "SAVEPOINT s",
          "INSERT INTO plain VALUES (2)",
          "CREATE TEMPORARY TABLE scratch SELECT * FROM keyless",
          "INSERT INTO keyless SELECT * FROM scratch",
          "DROP TEMPORARY TABLE scratch",
          "ROLLBACK TO s",
          "UPDATE keyless, plain SET keyless.n = keyless.n + 1, plain.n = plain.n + 1",
          end,
          "CREATE TABLE after_%s ENGINE = MyISAM SELECT * FROM keyless".formatted(end));
      mirror.assertSameTables(db.mysql());
    }
    assertThat(mirror.reloadedTables()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MyISAM", "MEMORY", "InnoDB"})
  void tableMadeBySelectIsNeverSeenEmpty(String engine) throws SQLException {
    Mirror mirror = db.openMirror().sync();
    MzConnection versions = mirror.connection().unwrap(MzConnection.class);
    long before = versions.version();
    db.run(
        "CREATE TABLE named ENGINE = %s SELECT * FROM keyless".formatted(engine),
        "SET default_storage_engine = %s, sql_quote_show_create = OFF".formatted(engine),
        "CREATE TABLE unnamed SELECT * FROM keyless");
    mirror.assertSameTables(db.mysql());

    for (String table : List.of("named", "unnamed")) {
      Set<Long> counts = new HashSet<>();
      for (long version = before; version <= versions.version(); version++) {
        try {
          counts.add(mirror.number("SELECT COUNT(*) FROM %s AS OF %d".formatted(table, version)));
        } catch (SQLException absentOrCopying) {
          assertThat(absentOrCopying.getMessage()).contains(table);
        }
      }
      assertThat(counts).containsExactly(2L);
    }
  }

  @Test
  void failedCreateSelectLeavesWhatTheServerHas() throws SQLException {
    Mirror mirror = db.openMirror().sync();
    String create = mariaDb ? "CREATE OR REPLACE TABLE plain" : "CREATE TABLE other";
    assertThatThrownBy(
            () -> db.run(create + " (n INT PRIMARY KEY) ENGINE = MyISAM SELECT n FROM keyless"))
        .hasMessageContaining("Duplicate entry");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  void readsSeeOwnWritesAndStrongOnesSeeAll() throws SQLException {
    Mirror writer = db.openMirror("passthrough=true").sync();
    Mirror strong = db.openMirror("consistency=strong");
    for (int rows = 0; rows < 40; ) {
      writer.run(INSERT);
      assertThat(writer.number(COUNT)).isEqualTo(++rows);
      db.run(INSERT);
      assertThat(strong.number(COUNT)).isEqualTo(++rows);
    }
    assertThat(strong.rows("CALL mz_verify('%s.t')".formatted(db.name())))
        .containsExactly(List.of(db.name(), "t", "40", "0", "0", "0"));
  }

  @Test
  void statusShowsThePositionAndGtidsAreAwaitedOnlyWhereThereAreAny() throws SQLException {
    Mirror mirror = db.openMirror().sync();
    db.run(INSERT);
    String expected;
    if (mariaDb) {
      mirror.run("CALL mz_wait_for_gtid(' %s ')".formatted(db.mysql().value("SELECT @@last_gtid")));
      expected = db.mysql().value("SELECT @@gtid_binlog_pos");
    } else {
      assertThatThrownBy(
              () -> mirror.run("CALL mz_wait_for_gtid('%s:1')".formatted(UUID.randomUUID())))
          .hasMessageContainingAll("gtid_mode", "mz_sync");
      List<String> last =
          db.mysql().rows("SHOW BINARY LOGS").stream().reduce((a, b) -> b).orElseThrow();
      expected = last.get(0) + ":" + last.get(1);
    }
    assertThat(mirror.number(COUNT)).isOne();
    assertThat(
            mirror.rows(
                "SELECT gtid_executed, transactions_behind FROM mz_internal.mz_source_statuses"))
        .containsExactly(List.of(expected, "0"));
    assertThat(mirror.number("SELECT COUNT(transaction_id) FROM mz_source_progress"))
        .isEqualTo(expected.split(",").length);
  }

  @Test
  void privilegesMayComeThroughADefaultRole() throws SQLException {
    String user = db.name() + "_user";
    String role = db.name() + "_role";
    db.run(
        "CREATE USER %s IDENTIFIED BY 'pw'".formatted(user),
        "CREATE ROLE " + role,
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + role,
        "GRANT SELECT ON t TO " + role,
        "GRANT SELECT ON keyless TO " + role,
        "GRANT %s TO %s".formatted(role, user),
        "SET DEFAULT ROLE %s %s %s".formatted(role, mariaDb ? "FOR" : "TO", user));
    Mirror mirror = db.openMirror("user=" + user, "password=pw").sync();
    db.run(INSERT);
    assertThat(mirror.sync().number(COUNT)).isOne();
    assertThat(mirror.column("SHOW TABLES")).containsExactly("keyless", "t");
  }
}
