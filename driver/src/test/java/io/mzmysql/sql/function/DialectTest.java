package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions whose answer depends on the server's series; {@code -Dmysql.version} chooses it. */
class DialectTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2 / 3 * 3",
        "CAST(CAST(1.5 AS DOUBLE) AS SIGNED)",
        "YEAR('2020-02-29') - 2021",
        "STR_TO_DATE('2020-02-30', '%Y-%m-%d')",
        "ADDTIME(TIME '838:00:00', '2:00:00')"
      })
  void followsTheSeriesOfTheServer(String expression) throws SQLException {
    assertSameOutcome("SELECT " + expression);
  }

  @Test
  void choiceAmongUnsignedDecimalsHasTheServersType() throws SQLException {
    DB.run("CREATE TABLE t (u DECIMAL(5,2) UNSIGNED)", "INSERT INTO t VALUES (3)");
    DB.mirror().sync();
    assertSameOutcome("SELECT IF(u > 1, u, u) FROM t");
    assertSameOutcome("SELECT COALESCE(u, u) FROM t");
    assertSameOutcome("SELECT u FROM t UNION ALL SELECT u FROM t");
  }

  private static void assertSameOutcome(String sql) throws SQLException {
    assertThat(Outcome.of(DB.mirror().connection(), sql))
        .isEqualTo(Outcome.of(DB.mysql().connection(), sql));
  }
}
