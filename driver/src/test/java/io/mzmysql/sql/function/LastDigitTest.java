package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.HashSet;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL's C library rounds all but a few results in a thousand correctly; the JDK does worse. */
class LastDigitTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SIN(x)",
        "COS(x)",
        "TAN(x)",
        "EXP(x / 9)",
        "LN(x)",
        "LOG2(x)",
        "LOG10(x)",
        "POW(x, 1.7)",
        "ASIN(x / 500)",
        "ACOS(x / 500)",
        "ATAN2(x, -7)"
      })
  void nearlyEveryResultHasMySqlsLastDigit(String call) throws SQLException {
    String sql =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT CONCAT(i, ' ', %s) FROM (SELECT i, i * 0.4871e0 x FROM n) t"
            .formatted(call);
    var different = new HashSet<>(DB.mirror().column(sql));
    different.removeAll(DB.mysql().column(sql));

    assertThat(different).hasSizeLessThan(6);
  }
}
