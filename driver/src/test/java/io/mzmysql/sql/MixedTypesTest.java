package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where two types meet, a query gets MySQL's answer, or a refusal that spares its neighbours. */
class MixedTypesTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        """
        CREATE TABLE t (id INT PRIMARY KEY, g INT, d DECIMAL(30), j JSON, z INT(5) ZEROFILL,
          l VARCHAR(5) CHARSET latin1, b VARBINARY(5), k VARCHAR(2) CHARSET euckr, KEY (d), KEY (k))
        """,
        """
        INSERT INTO t VALUES (1, 1, 100000000000000000001, '1', 7, 'é', 'x', x'8141'),
          (2, 1, 100000000000000000002, 'true', 8, 'e', 'y', x'8161'),
          (3, 1, 3, '2', 9, NULL, 'z', x'b0a1'), (5, 2, 4, NULL, 9, NULL, 'z', 'a'),
          (6, 2, 5, NULL, 9, NULL, 'z', x'8162'), (7, 2, 6, NULL, 9, NULL, 'z', x'8241')
        """);
    DB.mirror().sync();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE d = '100000000000000000001'",
        "SELECT id, '100000000000000000001' < d + 0, d = 'x' FROM t",
        "SELECT JSON_ARRAY(id = 1, (SELECT TRUE), (SELECT COUNT(*) > 0 FROM t)) FROM t",
        "SELECT JSON_OBJECT('a', a), CAST(a AS JSON) FROM (SELECT id = 1 AS a FROM t) q",
        "SELECT JSON_ARRAY(MAX(id = 1)), JSON_ARRAY(g = 1) FROM t GROUP BY g",
        "SELECT JSON_ARRAY(FIRST_VALUE(id = 1) OVER (ORDER BY id)) FROM t",
        "SELECT id FROM t WHERE j = (SELECT TRUE FROM t LIMIT 1)",
        "SELECT id FROM t WHERE j IN (SELECT id FROM t)",
        "SELECT g FROM t a GROUP BY g HAVING EXISTS (SELECT 1 FROM t WHERE d = COUNT(a.id))",
        "SELECT g FROM t GROUP BY g HAVING AVG(id) > ANY (SELECT AVG(id) FROM t GROUP BY g)",
        "SELECT id FROM t WHERE k = _euckr x'b0a1'",
        "SELECT id FROM t WHERE k COLLATE euckr_bin = _euckr x'8141'",
        "SELECT id FROM t WHERE k = _euckr x'8162'",
        "SELECT id FROM t WHERE k IN (_euckr x'8162', _euckr x'8241', 'A')",
        "SELECT id, k < _euckr x'8241', LOCATE(_euckr x'8162', k) FROM t",
        "SELECT id FROM t WHERE k >= _euckr x'8241'",
        "SELECT COUNT(DISTINCT k), HEX(MIN(k)) FROM t WHERE id IN (1, 3, 5, 7)",
        "SELECT IF(id = 1, z, d) FROM t"
      })
  void answerIsMySqls(String sql) throws SQLException {
    DB.assertSameRows(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM t WHERE j IN (SELECT id = 1 FROM t) | JSON with a condition
          SELECT l LIKE 'x%y' ESCAPE '%' FROM t              | ESCAPE
          SELECT id FROM t WHERE k = _euckr x'8141'          | Hangul
          SELECT id FROM t WHERE k > _euckr x'8143'          | Hangul
          SELECT LOCATE(_euckr x'8141', k) FROM t            | Hangul
          SELECT COUNT(DISTINCT k) FROM t                    | Hangul
          """)
  void accidentOfMySqlIsRefused(String sql, String feature) {
    assertThatThrownBy(() -> DB.mirror().rows(sql))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining(feature);
  }

  @Test
  void textInABinaryChoiceIsRefusedOnlyIfTheServerWouldConvertIt() throws SQLException {
    Mirror mirror = DB.openMirror("characterSetResults=UTF-8").sync();
    mirror.assertSameRows(DB.mysql(), "SELECT COALESCE(l, b) FROM t WHERE id > 1");
    mirror.assertSameRows(DB.mysql(), "SELECT HEX(COALESCE(l, b)) FROM t");
    assertThatThrownBy(() -> mirror.rows("SELECT COALESCE(l, b) FROM t ORDER BY 1"))
        .hasMessageContaining("characterSetResults");
  }

  @Test
  void onlyTheBytesOfZerofillMergedWithDecimalAreRefused() throws SQLException {
    try (Statement statement = DB.mirror().connection().createStatement();
        ResultSet row = statement.executeQuery("SELECT IF(id = 1, z, d) FROM t ORDER BY id")) {
      row.next();
      assertThat(row.getInt(1)).isEqualTo(7);
      assertThatThrownBy(() -> row.getBytes(1)).hasMessageContaining("ZEROFILL");
    }
  }
}
