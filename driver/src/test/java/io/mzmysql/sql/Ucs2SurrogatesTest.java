package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In ucs2 a surrogate is a character like any other. */
class Ucs2SurrogatesTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @ParameterizedTest
  @ValueSource(strings = {"bin", "general_ci", "unicode_ci", "unicode_520_ci"})
  void theyCompareAsOnTheServerAndConvertToNoOtherUnicode(String rules) throws SQLException {
    db.run(
        "CREATE TABLE t (k VARCHAR(2) PRIMARY KEY, c VARCHAR(2)) COLLATE ucs2_" + rules,
        "INSERT INTO t (k) VALUES (x'D800'), (x'DFFF'), (x'E000'), (x'FFFD'), (x'D83DDE00')");
    db.mirror().sync();
    db.run("INSERT INTO t (k) VALUES (x'D801'), (x'D7A3'), ('a')", "UPDATE t SET c = k");

    db.assertSameRowsInOrder("SELECT HEX(k) FROM t ORDER BY k");
    db.assertSameRowsInOrder("SELECT HEX(c) FROM t ORDER BY c");
    db.assertSameRows("SELECT HEX(k) FROM t WHERE k = _ucs2 x'D801'");
    db.assertSameRows("SELECT HEX(k) FROM t WHERE k < _ucs2 x'E000'");
    db.assertSameRows("SELECT COUNT(DISTINCT c), HEX(MAX(c)) FROM t");
    db.assertSameRows(
        """
        SELECT HEX(a.c), HEX(b.c), STRCMP(a.c, b.c), a.c LIKE b.c, LOCATE(a.c, b.c),
          HEX(UPPER(a.c)), HEX(CONVERT(a.c USING latin1)) FROM t a, t b""");
    db.assertSameRows("SELECT CONVERT(c USING utf8mb4) FROM t WHERE k = _ucs2 x'FFFD'");
    assertThatThrownBy(() -> db.mirror().rows("SELECT HEX(CONVERT(c USING utf8mb4)) FROM t"))
        .hasMessageContaining("surrogate");
  }
}
