package io.mzmysql.jdbc;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RowVersionsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  private Mirror mirror;

  @BeforeEach
  void updateOneRowAndDeleteAnother() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, v CHAR(1))", "INSERT INTO t VALUES (2, 'b')");
    mirror = db.mirror().sync();
    db.run(
        "INSERT INTO t VALUES (3, 'c'), (1, 'a')",
        "UPDATE t SET v = 'A' WHERE id = 1",
        "DELETE FROM t WHERE id = 2");
    mirror.sync();
  }

  @Test
  void theHiddenColumnsThatAQueryNamesDecideWhatItSees() throws SQLException {
    assertThat(mirror.rows("SELECT * FROM t")).containsExactly(row(1, "A"), row(3, "c"));
    assertThat(mirror.rows("SELECT id, v, _sign FROM t"))
        .containsExactly(row(1, "A", 1), row(2, "b", -1), row(3, "c", 1));
    assertThat(mirror.column("SELECT v FROM t ORDER BY _version, id"))
        .containsExactly("b", "a", "c", "A");
    assertThat(mirror.rows("SELECT v, _sign FROM t ORDER BY _version, id, _sign"))
        .containsExactly(
            row("b", 1), row("a", 1), row("c", 1), row("a", -1), row("A", 1), row("b", -1));
    assertThat(mirror.column("SELECT v FROM t FINAL WHERE _version > 0")).containsExactly("A", "c");
    assertThat(mirror.rows("SELECT a.id, b.v FROM t a LEFT JOIN t b USING (id) WHERE a._sign = -1"))
        .containsExactly(row(2, null));
  }

  @Test
  void withoutQueryWithFinalOnlyTheKeywordAppliesFinal() throws SQLException {
    Mirror raw = db.openMirror("queryWithFinal=false");
    assertThat(raw.column("SELECT v FROM t")).containsExactlyInAnyOrder("a", "A", "b", "c");
    assertThat(raw.column("SELECT v FROM t FINAL")).containsExactly("A", "c");
  }

  @Test
  void deletedRowsStayUntilCleanup() throws SQLException {
    mirror.run("OPTIMIZE TABLE t FINAL");
    assertThat(mirror.column("SELECT id FROM t WHERE _sign = -1")).containsExactly("2");
    assertThat(mirror.value("SELECT parts FROM mz_internal.mz_table_statuses")).isEqualTo("1");
    mirror.run("optimize table %s.t final cleanup;".formatted(db.name()));
    assertThat(mirror.rows("SELECT id, _sign FROM t")).containsExactly(row(1, 1), row(3, 1));
  }

  @Test
  void aUsersColumnKeepsAHiddenColumnsName() throws SQLException {
    db.run(
        "CREATE TABLE u (id INT PRIMARY KEY, _sign INT)",
        "INSERT INTO u VALUES (1, 7), (2, 8)",
        "DELETE FROM u WHERE id = 2");
    assertThat(mirror.sync().rows("SELECT _sign FROM u")).containsExactly(row(7));
    assertThat(mirror.rows("SELECT _sign, __sign FROM u")).containsExactly(row(7, 1), row(8, -1));
  }
}
