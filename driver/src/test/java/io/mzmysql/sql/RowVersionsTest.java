package io.mzmysql.sql;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Row 1 is left alone, row 2 is updated and row 3 is deleted. */
class RowVersionsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static Mirror mirror;
  private static Mirror withoutFinal;

  @BeforeAll
  static void changeRows() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, v CHAR(3), KEY (v))",
        "CREATE TABLE clash (id INT PRIMARY KEY, _sign CHAR(3), _version CHAR(3))",
        "CREATE VIEW w AS SELECT id, v FROM t");
    mirror = DB.mirror().sync();
    withoutFinal = DB.openMirror("queryWithFinal=false").sync();
    DB.run(
        "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')",
        "UPDATE t SET v = 'new' WHERE id = 2",
        "DELETE FROM t WHERE id = 3",
        "INSERT INTO clash VALUES (1, 'my', 'own')");
    mirror.sync();
    withoutFinal.sync();
  }

  @Test
  void queryThatNamesNeitherColumnSeesMySqlsRows() throws SQLException {
    assertThat(mirror.rows("SELECT * FROM t")).containsExactly(row(1, "a"), row(2, "new"));
  }

  @Test
  void namingSignShowsDeletedRows() throws SQLException {
    assertThat(mirror.rows("SELECT *, _sign FROM t"))
        .containsExactly(row(1, "a", 1), row(2, "new", 1), row(3, "c", -1));
    assertThat(mirror.rows("SELECT id FROM t WHERE v = 'c' AND _SIGN < 0")).containsExactly(row(3));
  }

  @Test
  void namingVersionShowsEveryRowThatWasWritten() throws SQLException {
    assertThat(mirror.rows("SELECT id, v FROM t ORDER BY _version, id"))
        .containsExactly(row(1, "a"), row(2, "b"), row(3, "c"), row(2, "new"));
  }

  @Test
  void namingBothShowsEveryChange() throws SQLException {
    assertThat(mirror.rows("SELECT v, _sign FROM t WHERE id = 2 ORDER BY _version, _sign"))
        .containsExactly(row("b", 1), row("b", -1), row("new", 1));
  }

  @Test
  void finalKeepsTheLatestRowsEvenIfVersionIsNamed() throws SQLException {
    assertThat(mirror.rows("SELECT id FROM t FINAL WHERE _version > 0"))
        .containsExactly(row(1), row(2));
    assertThat(mirror.rows("SELECT x.id, x._sign FROM t AS x FINAL WHERE x._version > 0"))
        .containsExactly(row(1, 1), row(2, 1), row(3, -1));
  }

  @Test
  void eachReferenceToATableHasItsOwnRules() throws SQLException {
    assertThat(mirror.rows("SELECT a.id, b.v FROM t a LEFT JOIN t b USING (id) WHERE a._sign <> 0"))
        .containsExactlyInAnyOrder(row(1, "a"), row(2, "new"), row(3, null));
    assertThat(mirror.number("SELECT COUNT(*) FROM t WHERE EXISTS (SELECT 1 WHERE _sign = -1)"))
        .isOne();
  }

  @Test
  void hiddenColumnsGiveWayToTheTablesOwn() throws SQLException {
    assertThat(mirror.rows("SELECT _sign, _version, __sign, __version > 0 FROM clash"))
        .containsExactly(row("my", "own", 1, 1));
  }

  @Test
  void withoutQueryWithFinalOnlyTheKeywordAppliesIt() throws SQLException {
    assertThat(withoutFinal.column("SELECT v FROM t")).containsExactly("a", "b", "new", "c");
    assertThat(withoutFinal.column("SELECT v FROM t FINAL")).containsExactly("a", "new");
    assertThat(withoutFinal.column("SELECT v FROM w FINAL")).containsExactly("a", "new");
  }
}
