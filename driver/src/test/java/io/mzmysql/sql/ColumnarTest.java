package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Both paths against MySQL, on tables of several blocks that change between the queries. The
 * properties {@code columnar.seed} and {@code columnar.count} choose other and more queries.
 */
class ColumnarTest {
  private static final String PATH = "mzmysql.path";

  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void load() throws Exception {
    DB.mysql().runScript(Company.resource("sales.sql"));
  }

  @AfterEach
  void chooseByCostAgain() {
    System.clearProperty(PATH);
  }

  @Test
  void generatedQueriesGetMySqlsRowsOnBothPaths() throws SQLException {
    var generator = new AnalyticQueries(Long.getLong("columnar.seed", 1));
    var differences = new ArrayList<String>();
    for (int i = 0; i < Integer.getInteger("columnar.count", 120); i++) {
      if (i % 20 == 0) {
        DB.run(generator.change(), generator.change());
        DB.mirror().sync();
      }
      String sql = generator.query();
      for (String path : List.of("columnar", "plain")) {
        System.setProperty(PATH, path);
        // The comment keeps the other path's cached plan from being used.
        Company.difference(DB.mysql(), DB.mirror(), "/* " + path + " */ " + sql)
            .ifPresent(differences::add);
      }
    }
    assertThat(String.join("\n", differences)).isEmpty();
  }

  @Test
  void wideReadsAreColumnarAndLookupsAreNot() throws SQLException {
    DB.mirror().sync();
    assertThat(plan("SELECT kind, SUM(price) FROM sale GROUP BY kind")).contains("Columnar");
    assertThat(plan("SELECT id FROM sale ORDER BY price DESC LIMIT 5")).contains("Columnar");
    assertThat(plan("SELECT SUM(price) FROM sale WHERE id BETWEEN 5 AND 50"))
        .doesNotContain("Columnar");
  }

  @Test
  void overflowIsMySqlsErrorAndSumsBeyondALongAreExact() throws SQLException {
    System.setProperty(PATH, "columnar");
    DB.assertSameRows("SELECT SUM(big), SUM(price * big), AVG(big) FROM sale");
    assertThat(Company.difference(DB.mysql(), DB.mirror(), "SELECT SUM(big * big) FROM sale"))
        .isEmpty();
  }

  @Test
  void timeoutEndsAJoinWhosePairsAreAllDropped() throws SQLException {
    System.setProperty(PATH, "columnar");
    try (Statement statement = DB.mirror().connection().createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.executeQuery(
                      "SELECT COUNT(*) FROM sale a, sale b, sale c WHERE a.id + b.id < -c.id"))
          .isInstanceOf(SQLTimeoutException.class);
    }
  }

  private static String plan(String sql) throws SQLException {
    return String.valueOf(DB.mirror().rows("EXPLAIN " + sql));
  }
}
