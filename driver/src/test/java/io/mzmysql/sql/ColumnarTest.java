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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {"CHARSET utf8mb4", "COLLATE utf8mb4_bin", "CHARSET latin1", "CHARSET binary"})
  void storedStringsAreMatchedAndMeasuredAsOnTheServer(String attribute) throws SQLException {
    DB.run(
        "DROP TABLE IF EXISTS words",
        "CREATE TABLE words (id INT PRIMARY KEY, many VARCHAR(60) %1$s, few VARCHAR(9) %1$s)"
            .formatted(attribute),
        """
        INSERT IGNORE INTO words SELECT id,
          CONCAT(ELT(id MOD 6, '', 'Müller', 'mu', 'Ж😀é', REPEAT('ab', 12)), id, ELT(1 + id MOD 4, 'É', '', 'e', '%')),
          ELT(id MOD 5, '', 'ü7', 'U7 ', '表')
        FROM sale WHERE id < 900""");
    DB.mirror().run("CALL mz_sync()", "OPTIMIZE TABLE words FINAL");
    DB.run("UPDATE words SET few = 'mü', many = NULL WHERE id MOD 50 = 3");
    System.setProperty(PATH, "columnar");
    for (String column : List.of("many", "few")) {
      for (String pattern :
          "%u%,m_l%,%É,___,%7%e,%\\%,%__7%,%ü_,,%bababababababababababab1%".split(",")) {
        DB.assertSameRows(
            """
            SELECT SUM(id), SUM(LENGTH(%1$s)), COUNT(%1$s NOT LIKE '%%1'), MAX(%1$s LIKE NULL)
            FROM words WHERE %1$s LIKE '%2$s' OR (id < 20 AND %1$s NOT LIKE '%2$s')"""
                .formatted(column, pattern));
      }
    }
  }

  @Test
  void fewLongValuesAreReadOnTheColumnarPath() throws SQLException {
    DB.run(
        "CREATE TABLE blobs (id INT PRIMARY KEY, b MEDIUMBLOB)",
        "INSERT INTO blobs SELECT id, REPEAT('x', 40000 + id) FROM sale ORDER BY id LIMIT 100");
    DB.mirror().run("CALL mz_sync()", "OPTIMIZE TABLE blobs FINAL");
    DB.assertSameRows("SELECT SUM(LENGTH(b)) FROM blobs");
    assertThat(plan("SELECT SUM(LENGTH(b)) FROM blobs")).contains("Columnar");
    assertThat(plan("SELECT LENGTH(b) FROM blobs WHERE id = 5")).doesNotContain("Columnar");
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
