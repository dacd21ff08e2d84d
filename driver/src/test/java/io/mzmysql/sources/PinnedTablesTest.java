package io.mzmysql.sources;

import static io.mzmysql.sources.Scripts.assertFails;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PinnedTablesTest {
  private static final String COLUMNS =
      "(id INT PRIMARY KEY, size ENUM('s', 'm'), note VARCHAR(20), at TIMESTAMP NULL)";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  private Mirror mirror;

  @BeforeEach
  void createSource() throws SQLException {
    mirror = Scripts.connected(Scripts.url(), db.server());
    mirror.run("CREATE SOURCE s FROM MYSQL CONNECTION c WITH (TIMESTAMP INTERVAL = '1s')");
  }

  @AfterEach
  void close() throws SQLException {
    mirror.close();
  }

  private void createUpstream(String table) throws SQLException {
    db.run(
        "SET time_zone = '+00:00'",
        "CREATE TABLE " + table + COLUMNS,
        "INSERT INTO " + table + " VALUES (1, 'm', 'one', '2024-05-06 07:08:09')");
  }

  private String fromSource(String table, String upstream) throws SQLException {
    return "CREATE TABLE %s FROM SOURCE s (REFERENCE %s.%s)".formatted(table, db.name(), upstream);
  }

  @Test
  void tablesOfOneUpstreamTableEachHaveTheirOwnColumns() throws SQLException {
    createUpstream("t");
    mirror.run(
        fromSource("short", "t") + " WITH (EXCLUDE COLUMNS (NOTE, at), EXCLUDE CONSTRAINTS ('x'))");
    assertThat(mirror.rows("SELECT * FROM short")).containsExactly(row(1, "m"));
    mirror.run(
        fromSource("texts", "t") + " WITH (TEXT COLUMNS (id, size, at))",
        "SET time_zone = '+02:00'");
    db.run("ALTER TABLE t ADD extra INT DEFAULT 5 FIRST");
    mirror.run(fromSource("wide", "t"));
    assertThat(mirror.rows("SELECT * FROM short")).containsExactly(row(1, "m"));
    assertThat(mirror.rows("SELECT * FROM texts WHERE id = '1'"))
        .containsExactly(row(1, "m", "one", "2024-05-06 07:08:09"));
    assertThat(mirror.rows("SELECT * FROM wide"))
        .containsExactly(row(5, 1, "m", "one", "2024-05-06 09:08:09"));
    assertThat(
            mirror.column(
                "SELECT data_type FROM information_schema.columns WHERE table_name = 'texts' ORDER BY ordinal_position"))
        .containsExactly("longtext", "longtext", "varchar", "longtext");
    db.run("ALTER TABLE t MODIFY at DATE, MODIFY note VARCHAR(20) COLLATE utf8mb4_bin");
    assertThat(mirror.sync().rows("SELECT note, at FROM texts"))
        .containsExactly(row("one", "2024-05-06"));
    assertFails(mirror, "SELECT note FROM short", "Unknown column 'note'");
    assertFails(mirror, fromSource("x", "t") + " WITH (EXCLUDE COLUMNS (id))", "primary key");
    assertFails(mirror, fromSource("x", "t") + " WITH (TEXT COLUMNS (absent))", "absent");
  }

  @Test
  void historyAndVerificationUseTheLocalNameAndColumns() throws SQLException {
    createUpstream("t");
    mirror.run(
        fromSource("whole", "t"),
        fromSource("part", "t") + " WITH (TEXT COLUMNS (at), EXCLUDE COLUMNS (note))",
        "CALL mz_sync()");
    long version = mirror.connection().unwrap(MzConnection.class).version();
    db.run("UPDATE t SET size = 's'");
    assertThat(mirror.sync().rows("SELECT * FROM part AS OF " + version))
        .containsExactly(row(1, "m", "2024-05-06 07:08:09"));
    assertThat(mirror.rows("SUBSCRIBE part AS OF %d UP TO %d".formatted(version, version + 1)))
        .containsExactly(row(version, 1, 1, "m", "2024-05-06 07:08:09"));
    mirror.run("CALL mz_reload('part')");
    assertThat(mirror.rows("CALL mz_verify()"))
        .containsExactly(row("mz", "part", 1, 0, 0, 0), row("mz", "whole", 1, 0, 0, 0));
  }

  @Test
  void harmlessChangesFailNothing() throws SQLException {
    createUpstream("t");
    mirror.run(fromSource("t", "t"), "CALL mz_sync()");
    for (String change :
        List.of(
            "ALTER TABLE t ADD extra INT",
            "ALTER TABLE t MODIFY size ENUM('s', 'm', 'l')",
            "ALTER TABLE t MODIFY size ENUM('xs', 's', 'm', 'l')",
            "ALTER TABLE t ADD UNIQUE (note), MODIFY note VARCHAR(20) NOT NULL FIRST",
            "ALTER TABLE t ADD made CHAR(36) DEFAULT 'x', DROP extra",
            "ALTER TABLE t DROP PRIMARY KEY",
            "TRUNCATE t",
            "INSERT INTO t (id, size, note) VALUES (2, 'l', 'two')")) {
      db.run(change);
      assertThat(mirror.sync().rows("SELECT * FROM t"))
          .as(change)
          .isEqualTo(db.mysql().rows("SELECT id, size, note, at FROM t"));
    }
  }

  @Test
  void aChangeThatTakesAColumnOrTheTableAwayFailsThatTableForGood() throws SQLException {
    List<String> changes =
        List.of(
            "ALTER TABLE $ DROP note; ALTER TABLE $ ADD note VARCHAR(20)",
            "ALTER TABLE $ DROP note, ADD note VARCHAR(20)",
            "ALTER TABLE $ RENAME COLUMN note TO remark",
            "ALTER TABLE $ MODIFY id BIGINT",
            "ALTER TABLE $ MODIFY note VARCHAR(10)",
            "DROP TABLE $; CREATE TABLE $ " + COLUMNS,
            "CREATE TABLE $_new LIKE $; RENAME TABLE $ TO $_old, $_new TO $");
    mirror.run("BEGIN");
    for (int i = 0; i < changes.size(); i++) {
      createUpstream("t" + i);
      mirror.run(fromSource("t" + i, "t" + i));
    }
    mirror.run(
        fromSource("spared", "t0") + " WITH (EXCLUDE COLUMNS (note))", "COMMIT", "CALL mz_sync()");
    for (int i = 0; i < changes.size(); i++) {
      db.run(changes.get(i).replace("$", "t" + i).split(";"));
      assertFails(mirror.sync(), "SELECT id FROM t" + i, "DROP TABLE mz.t" + i);
    }
    assertThat(
            mirror.column(
                "SELECT table_name FROM mz_internal.mz_table_statuses WHERE status = 'running'"))
        .containsExactly("spared");
    assertThat(mirror.status()).isEqualTo("running");
    mirror.run("DROP TABLE t0", fromSource("t0", "t0"));
    mirror.assertSameRows(db.mysql(), "SELECT * FROM t0");
  }
}
