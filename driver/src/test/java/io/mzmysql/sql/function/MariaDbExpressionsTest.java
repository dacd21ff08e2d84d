package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is allowed on MariaDB has MariaDB's values, wherever both give any. */
class MariaDbExpressionsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase(ServerKind.MARIADB);

  private final List<String> differences = new ArrayList<>();
  private int compared;

  /** Connector/J cannot decode text under the collations that only MariaDB has. */
  @BeforeAll
  static void createTable() throws SQLException, IOException {
    DB.mysql()
        .runScript(ExpressionOracle.resource("table.sql").replace("_0900_ai_ci", "_unicode_ci"));
    DB.mirror().sync();
    // On MariaDB 11, Connector/J would choose another collation than the mirror does.
    for (Session session : List.of(DB.mysql(), DB.mirror())) {
      session.run("SET collation_connection = utf8mb4_general_ci");
    }
  }

  @Test
  void sampledOperands() throws Exception {
    compareLists(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DATE_FORMAT(dt, '%Y%m') + 1",
        "9007199254740992 + id = '9007199254740994'",
        "9007199254740992 + id IN ('9007199254740994', '1')",
        "bu IN (b, NULL)",
        "'12:00:00.5' > COALESCE(tm3, tm3)",
        "CEIL(id / UNIX_TIMESTAMP(TIMESTAMP '2021-01-03 04:05:06.7'))",
        "COALESCE(LEAST(NULL, 7), bu)",
        "NULLIF(id - id, 0.125 / d)",
        "NULLIF(id / 3, 0.3333)",
        "ABS(d) % 0.5",
        "ROUND(-(-3), 2)",
        "IF(db <=> 1e1, CAST(b AS DECIMAL(20, 6)), 1 / id)",
        "LEAST(1e0, ABS(d) / GREATEST(-0.5, 7))",
        "2.50 % (iu + DATE_FORMAT(dtm, '%Y'))",
        "GREATEST(d, -MONTHNAME('2020-02-29'))",
        "IFNULL(dtm, '2020-02-29') <= LAST_DAY(ts)",
        "i IN (d, CAST(i AS UNSIGNED))",
        "bu IN (1e1, -1)",
        "2.50 / TIME_TO_SEC(tm3) + 0e0",
        "d / UNIX_TIMESTAMP(TIMESTAMP '2021-01-03 04:05:06.0') + 0e0",
        "CAST(-3 AS UNSIGNED) IN (b, -3)",
        "IFNULL(ABS(DAYNAME(ts)), d)",
        "CONCAT(ROUND(IF(id > 1, i, tu), 1), ch)",
        "IF(CEIL('12') / iu, 1, 2)",
        "b / TIME_TO_SEC(tm3) + 0e0",
        "GREATEST(0.000001, iu / 3)",
        "CAST(ROUND(ti >> 1, -1) AS SIGNED)",
        "TIMEDIFF(IF(id = 1, dtm, dt), dtm)",
        "ROUND(IFNULL(iu, -3), 2)",
        "CONCAT(ROUND(db, 1), '%')",
        "FORMAT(db, 2)",
        "CAST(dt3 AS DATETIME)",
        "CAST(tm3 AS TIME(1))",
        "TIME_TO_SEC(tm3)",
        "FROM_UNIXTIME(tu)"
      })
  void operandsAreConvertedAsOnMariaDb(String expression) throws SQLException {
    compare(expression);
    assertThat(differences).isEmpty();
    assertThat(compared).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CAST(d AS CHAR) + 0",
        "(SELECT GROUP_CONCAT(1.5)) + 0",
        "FIRST_VALUE(CAST(d AS CHAR)) OVER () + 0",
        "CAST(IFNULL(iu, -3) AS UNSIGNED)",
        "d % 0.5",
        "TO_DAYS(IFNULL(dt3, DATE '2020-01-31'))",
        "dt + INTERVAL b YEAR",
        "CONVERT_TZ(COALESCE(dt3, DATE '2020-01-31'), '+00:00', '+09:00')",
        "WEEK(CAST(IFNULL(dt, DATE '2020-01-31') AS DATETIME), 3)",
        "dt + INTERVAL GREATEST(ti, bu) MINUTE",
        "dt + INTERVAL CAST(-3 AS UNSIGNED) HOUR",
        "id >= CAST(0.125 AS CHAR)",
        "CAST(-0.5 AS CHAR) = d",
        "IF(id > 1, '2020-02-29' + INTERVAL iu MICROSECOND, ts)",
        "IF(id > 1, NULL, NULL)",
        "CONCAT(s, -'')",
        "1 / b IN (0, 1)",
        "TIMEDIFF(dtm, dt3)",
        "SEC_TO_TIME(id / 3)",
        "d * IFNULL('', NULL)",
        "GREATEST(1e1, b) DIV 100",
        "POW((SELECT MAX(bu) FROM t), 2)",
        "TO_DAYS(FROM_DAYS(id))",
        "i = 2.5",
        "dtm NOT IN (SELECT MAX(dt3) FROM t u WHERE u.id < t.id)",
        "(SELECT DISTINCT 1 FROM t LIMIT 1, 1)",
        "FROM_UNIXTIME((id - 1) DIV 4 / b)",
        "IF(id > 9, ROUND(tu), f)",
        "ROUND(ROUND(TIMESTAMPDIFF(MINUTE, dtm, dt), -1), 2)",
        "TRUNCATE(ROUND(CAST(7 AS SIGNED), -1), 1)",
        "LEFT(s, LEAST(bu, 2))",
        "LOCATE(s, sg)",
        "(SELECT MIN(c) FROM t u LEFT JOIN (SELECT 1 c, id FROM t) v ON v.id = -u.id)",
        "NULLIF(id, 1) < ALL (SELECT i FROM t UNION SELECT id FROM t)",
        "s DIV bu",
        "i DIV ROUND(bu % 1e1)",
        "dt3 + INTERVAL CAST(id AS CHAR) SECOND"
      })
  void accidentsOfMariaDbAreRefused(String expression) throws SQLException {
    assertThat(Outcome.of(DB.mirror().connection(), "SELECT " + expression + " FROM t"))
        .isEqualTo(Outcome.REFUSED);
  }

  @Test
  @Tag("slow")
  void manyOperands() throws Exception {
    compareLists(Integer.getInteger("expressions.sample", 120));
  }

  @Test
  @Tag("slow")
  void nestedExpressions() throws SQLException {
    var generator = new ExpressionGenerator(Long.getLong("expressions.seed", 1));
    int count = Integer.getInteger("expressions.count", 1000);
    for (String expression : Stream.generate(generator::next).limit(count).toList()) {
      compare(expression);
    }
    assertThat(differences).isEmpty();
    assertThat(compared).isGreaterThan(count / 2);
  }

  private void compareLists(int sample) throws Exception {
    for (String family : ExpressionListsTest.families()) {
      for (String line : ExpressionOracle.resource(family).lines().toList()) {
        if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("! ")) {
          List<String> expressions = new ArrayList<>(Operands.expand(line));
          Collections.shuffle(expressions, new Random(line.hashCode()));
          for (String expression : expressions.stream().limit(sample).toList()) {
            compare(expression);
          }
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(compared).isGreaterThan(500);
  }

  private void compare(String expression) throws SQLException {
    String sql = "SELECT " + ServerKind.MARIADB.adapt(expression) + " FROM t";
    Outcome actual = Outcome.of(DB.mirror().connection(), sql);
    Outcome expected = actual.failed() ? actual : Outcome.of(DB.mysql().connection(), sql);
    if (!expected.failed()) {
      compared++;
      if (!expected.values().equals(actual.values())) {
        differences.add(expression + ": " + expected + " on MariaDB, but " + actual);
      }
    }
  }
}
