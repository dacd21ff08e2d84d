package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MixedCollationsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void storeText() throws SQLException {
    DB.run(
        """
        CREATE TABLE t (ai VARCHAR(9) COLLATE utf8mb4_0900_ai_ci, cs VARCHAR(9) COLLATE utf8mb4_0900_as_cs,
          bin VARCHAR(9) COLLATE utf8mb4_bin, raw VARCHAR(9) COLLATE utf8mb4_0900_bin,
          l VARCHAR(9) CHARSET latin1, KEY (l))""",
        "INSERT INTO t VALUES ('a', 'áb', 'A', 'a ', '?'), ('ß', 'ab', 'ß', 'ss', 'é')");
    DB.mirror().sync();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT FIELD(ai, bin), FIELD(bin, ai), FIELD(ai, raw, cs) FROM t",
        "SELECT CONCAT(bin, raw), COLLATION(CONCAT(raw, bin)) FROM t",
        "SELECT LOCATE('a', cs), LOCATE('ab', cs), LOCATE('s', ai) FROM t",
        "SELECT ai FROM t WHERE l = 'É'"
      })
  void operandsAgreeOnACollationAsInMySql(String query) throws SQLException {
    DB.assertSameRows(query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ai FROM t WHERE l = '😀'",
        "SELECT ai FROM t WHERE bin = raw",
        "SELECT ai FROM t UNION SELECT cs FROM t",
        "SELECT ai FROM t UNION ALL SELECT cs FROM t"
      })
  void operandsThatCannotAgreeAreAnError(String query) throws SQLException {
    for (Session session : List.of(DB.mysql(), DB.mirror())) {
      assertThatThrownBy(() -> session.rows(query))
          .hasMessageMatching("(Illegal mix of collations|Cannot convert string).*");
    }
  }
}
