package io.mzmysql.faults;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DDL that was purged from the binlog unread does not bring an excluded column into the mirror. */
@Tag("slow")
class ExclusionsOverAGapTest {
  @AutoClose private static final MySqlServer SERVER = MySqlServer.start();

  @TempDir Path dataDir;
  @RegisterExtension final TestDatabase db = new TestDatabase(SERVER);

  @BeforeEach
  void mirrorATableWithASecret() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret TEXT, note TEXT)",
        "CREATE TABLE other (k INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 'hidden', 'plain')");
    open().close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RENAME COLUMN secret TO note, RENAME COLUMN note TO secret",
        "RENAME COLUMN secret TO former, ADD secret TEXT"
      })
  void columnThatMayHaveTakenTheValuesFailsItsTableUntilVouchedFor(String change)
      throws SQLException {
    Mirror mirror = afterUnread("ALTER TABLE t " + change);
    assertThatThrownBy(() -> mirror.rows("SELECT * FROM t")).hasMessageContaining("excludeColumns");

    mirror.run("CALL mz_reload('%s.t')".formatted(db.name()));
    assertThat(mirror.column("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void columnStaysExcludedInATableThatIsRenamedAway() throws SQLException {
    Mirror mirror = afterUnread("RENAME TABLE t TO older", "CREATE TABLE t LIKE older");
    assertThat(mirror.rows("SELECT * FROM older")).containsExactly(row(1, "plain"));
  }

  @Test
  void columnStaysExcludedInATableThatSwapsNames() throws SQLException {
    Mirror mirror = afterUnread("RENAME TABLE t TO x, other TO t, x TO other");
    assertThatThrownBy(() -> mirror.rows("SELECT secret FROM other"))
        .isInstanceOf(SQLException.class);
    assertThat(mirror.rows("SELECT * FROM other")).containsExactly(row(1, "plain"));
  }

  @Test
  void otherChangesAreCopied() throws SQLException {
    Mirror mirror =
        afterUnread(
            "ALTER TABLE t ADD more INT DEFAULT 2",
            "CREATE TABLE alike (id INT PRIMARY KEY, a TEXT, b TEXT) SELECT 1 id, 'a' a, 'b' b");
    assertThat(mirror.rows("SELECT * FROM t")).containsExactly(row(1, "plain", 2));
    mirror.assertSameRows(db.mysql(), "SELECT * FROM alike");
  }

  private Mirror afterUnread(String... statements) throws SQLException {
    db.run(statements);
    db.run("FLUSH BINARY LOGS");
    Drill.purgeAllButTheLastBinlog(db.mysql());
    return open();
  }

  private Mirror open() throws SQLException {
    return db.openMirror("dataDir=" + dataDir, "excludeColumns=t.secret").sync();
  }
}
