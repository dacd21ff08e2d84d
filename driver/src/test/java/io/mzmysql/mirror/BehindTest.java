package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the binlog leaves unsaid, read by a mirror that MySQL has long left behind. */
class BehindTest {
  private static final String CHILD =
      "CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE)";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;

  @BeforeEach
  void createParent() throws SQLException {
    db.run("CREATE TABLE p (id INT PRIMARY KEY)", "INSERT INTO p VALUES (1), (2), (3)");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(
      strings = {
        "INSERT INTO c VALUES (1, 1); RENAME TABLE c TO d; CREATE TABLE c (id INT) ENGINE = InnoDB",
        "INSERT INTO c VALUES (1, 1); ALTER TABLE c ENGINE = InnoDB",
        "ALTER TABLE c ENGINE = InnoDB; INSERT INTO c VALUES (1, 1)",
        "BEGIN; INSERT INTO c VALUES (1, 1); INSERT INTO p VALUES (4); COMMIT; ALTER TABLE c ENGINE = InnoDB",
        "BEGIN; INSERT INTO c VALUES (1, 1); INSERT INTO p VALUES (4); COMMIT; RENAME TABLE c TO d"
      })
  void tableOfASessionsEngineHasThatEnginesRowsAndCascades(String later) throws SQLException {
    for (String engine : List.of("MyISAM", "BLACKHOLE")) {
      open().close();
      db.run("SET default_storage_engine = " + engine, CHILD);
      // Only BLACKHOLE may share a transaction with InnoDB under GTIDs.
      db.run((engine.equals("MyISAM") ? later.replace("BEGIN; ", "") : later).split("; "));
      db.run("DELETE FROM p WHERE id = 1");
      try (Mirror mirror = open()) {
        mirror.assertSameTables(db.mysql());
      }
      db.run("DROP TABLE IF EXISTS c, d", "DELETE FROM p", "INSERT INTO p VALUES (1)");
    }
  }

  @Test
  void tableOfTheServersEngineNeedsNoReload() throws SQLException {
    open().close();
    db.run(
        CHILD,
        "CREATE TABLE idle (id INT)",
        "BEGIN",
        "INSERT INTO p VALUES (4)",
        "INSERT INTO c VALUES (1, 1), (4, 4)",
        "COMMIT",
        "RENAME TABLE c TO d",
        "DELETE FROM p WHERE id = 1",
        "INSERT INTO d VALUES (2, 2)");
    open().close();
    db.run(
        "ALTER TABLE d ENGINE = InnoDB",
        "ALTER TABLE idle ENGINE = InnoDB",
        "DELETE FROM p WHERE id = 2");
    Mirror mirror = open();
    mirror.assertSameTables(db.mysql());
    assertThat(Reloads.of(mirror)).isEmpty();
  }

  @Test
  void statementReloadsWhatASinceDroppedTriggerWrote() throws SQLException {
    db.run("CREATE TABLE log (id INT PRIMARY KEY)");
    open().close();
    db.run(
        "CREATE TRIGGER g AFTER INSERT ON p FOR EACH ROW INSERT INTO log VALUES (NEW.id)",
        "SET binlog_format = STATEMENT",
        "INSERT INTO p VALUES (4)",
        "DROP TRIGGER g");
    open().assertSameTables(db.mysql());
  }

  @Test
  void keylessTableFindsItsRowsAfterEachRestart() throws SQLException {
    db.run(
        "CREATE TABLE t (a INT, b INT, m DECIMAL(5,1))",
        "INSERT INTO t SELECT x.id, y.id, 0.5 FROM p x, p y");
    for (String step :
        List.of(
            "ALTER TABLE t DROP b",
            "INSERT INTO t VALUES (4, 1)",
            "DELETE FROM t WHERE a > 1 ORDER BY a DESC LIMIT 2",
            "UPDATE t SET a = 9 WHERE a = 1 LIMIT 2",
            "ALTER TABLE t MODIFY m DECIMAL(30,4)",
            "DELETE FROM t WHERE a = 9")) {
      open().close();
      db.run(step);
    }
    Mirror mirror = open();
    mirror.assertSameTables(db.mysql());
    assertThat(Reloads.of(mirror)).isEmpty();
  }

  private Mirror open() throws SQLException {
    return db.openMirror("dataDir=" + dataDir).sync();
  }
}
