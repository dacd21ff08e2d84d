package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.sql.parse.Parser;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused by name, and what is refused for its size. */
class RefusalsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, s TEXT, pin INT)", "INSERT INTO t VALUES (1, 'a', 2)");
    DB.mirror().sync();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT id FROM t INTO OUTFILE '/tmp/x'                        | INTO
          SELECT @n := id FROM t                                        | :=
          SELECT id FROM t WHERE @n := id ORDER BY id                   | :=
          SELECT @n := NOW() FROM t ORDER BY id                         | :=
          SELECT @n := 1 FROM t a, t b ORDER BY a.id                    | :=
          SELECT @n := 1 FROM (SELECT id FROM t ORDER BY s) x           | :=
          SELECT @n FROM (SELECT @n := id FROM t ORDER BY id) x         | :=
          SELECT s REGEXP '[[:emoji:]]' FROM t                          | emoji
          SELECT RANK() OVER (ORDER BY JSON_ARRAY(s)) FROM t            | JSON array
          SELECT JSON_VALUE('"01:02:03.5"', '$' RETURNING TIME)         | more digits
          SELECT TIME('2020-01-01 23:59:59.9999999')                    | fraction
          SELECT ADDTIME(SEC_TO_TIME(id / 7), 1) FROM t                 | SEC_TO_TIME
          SELECT UPPER('ɐb')                                            | UTF-8
          SELECT ST_X(s) FROM t                                         | geometry
          SELECT FOUND_ROWS()                                           | FOUND_ROWS
          SELECT id FROM t PARTITION (p0)                               | PARTITION
          SELECT id FROM t WHERE MATCH (s) AGAINST ('a')                | MATCH
          SELECT shop.price(id) FROM t                                  | shop.price
          SELECT DEFAULT(id) FROM t                                     | DEFAULT
          WITH r AS (SELECT RAND() x) SELECT * FROM r a, r b            | RAND()
          EXPLAIN ANALYZE SELECT 1                                      | EXPLAIN ANALYZE
          EXPLAIN FORMAT=JSON SELECT 1                                  | FORMAT=JSON
          SELECT FILE_READ('x')                                         | FILE_READ
          SELECT CSVWRITE('x', 'SELECT 1')                              | CSVWRITE
          """)
  void refusalNamesTheFeature(String sql, String feature) {
    assertThatThrownBy(() -> DB.mirror().rows(sql))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining(feature);
  }

  @Test
  void dateThatMySqlChangesInATemporaryTableIsRefusedOnlyThere() throws SQLException {
    DB.run(
        "CREATE TABLE odd (d DATE)",
        "SET sql_mode = ''",
        "INSERT INTO odd VALUES ('2021-00-00'), ('0000-00-00')",
        "SET sql_mode = DEFAULT");

    DB.assertSameRows("SELECT d FROM odd");
    DB.assertSameRows("SELECT DISTINCT d FROM odd WHERE YEAR(d) = 0");
    assertRefused("SELECT DISTINCT d FROM odd", "sql_mode forbids");
  }

  @Test
  void tablesOfH2AreOutOfReach() {
    assertThatThrownBy(() -> DB.mirror().rows("SELECT * FROM PUBLIC.INPUT"))
        .hasMessageContaining("doesn't exist");
    assertThatThrownBy(() -> DB.mirror().rows("SELECT * FROM CSVREAD('x')"))
        .hasMessageContaining("syntax");
  }

  @Test
  void excludedColumnIsNotMistakenForAnotherOfItsName() {
    String sql = "SELECT (SELECT pin FROM t) FROM (SELECT 9 AS pin) d";
    assertThatThrownBy(() -> DB.openMirror("excludeColumns=t.pin").rows(sql))
        .hasMessageContaining("excludeColumns");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT         | (                    | id | )              | FROM t | 3
          SELECT         | ABS(                 | id | )              | FROM t | 3
          SELECT         | '- '                 | id | ''             | FROM t | 1
          SELECT         | 'NOT '               | id | ''             | FROM t | 1
          SELECT         | ''                   | id | +id            | FROM t | 1
          SELECT         | 'CASE WHEN id THEN ' | id | ' END'         | FROM t | 3
          SELECT * FROM  | (                    | t  | )              | ''     | 1
          SELECT * FROM  | '(SELECT id FROM '   | t  | ' LIMIT 1) d'  | ''     | 6
          SELECT         | '(SELECT '           | id | ' FROM t)'     | FROM t | 6
          SELECT id FROM t WHERE | 'id IN (SELECT id FROM t WHERE ' | 1 | ) | '' | 6
          """)
  void nestingWorksUpToTheLimitAndIsRefusedPastIt(
      String head, String open, String core, String close, String tail, int levelsEach)
      throws SQLException {
    int within = (Parser.MAX_DEPTH - 10) / levelsEach;
    String allowed =
        "%s %s%s%s %s".formatted(head, open.repeat(within), core, close.repeat(within), tail);
    assertThat(DB.mirror().column(allowed)).hasSize(1);

    String tooDeep =
        "%s %s%s%s %s".formatted(head, open.repeat(20_000), core, close.repeat(20_000), tail);
    assertThatThrownBy(() -> DB.mirror().rows(tooDeep))
        .hasMessageContaining("nested deeper than the limit");
  }

  @Test
  void longChainOfWithTablesWorks() throws SQLException {
    String chain =
        IntStream.range(0, 95)
            .mapToObj(i -> "c%d AS (SELECT DISTINCT id + 1 id FROM c%d)".formatted(i + 1, i))
            .collect(Collectors.joining(", "));
    assertThat(DB.mirror().column("WITH c0 AS (SELECT id FROM t), " + chain + " SELECT * FROM c95"))
        .containsExactly("96");
  }

  @Test
  void longListsAreNotDeep() throws SQLException {
    DB.assertSameRows("SELECT id FROM t WHERE id IN (" + numbered("%d", ", ", 20_000) + ")");
    DB.assertSameRows("SELECT id FROM t WHERE " + numbered("id = %d", " OR ", 3000));
    DB.assertSameRows(
        "SELECT id FROM t WHERE (id, pin) IN (" + numbered("(%d, 2)", ", ", 3000) + ")");
    DB.assertSameRows(numbered("SELECT %d", " UNION ALL ", 1000));
  }

  @Test
  void statementPastALimitOfSizeIsRefused() {
    assertRefused("SELECT '" + "x".repeat(Parser.MAX_LENGTH) + "'", "longer than the limit");
    assertRefused("SELECT 1 FROM " + numbered("t t%d", ", ", 62), "61 tables");
    assertRefused(
        "WITH c0 AS (SELECT 1), "
            + IntStream.range(0, 30)
                .mapToObj(
                    i -> "c%d AS (SELECT * FROM c%d UNION SELECT * FROM c%2$d)".formatted(i + 1, i))
                .collect(Collectors.joining(", "))
            + " SELECT * FROM c30",
        "SELECTs");
    assertRefused(
        "SELECT %s id %s FROM t"
            .formatted("CASE ".repeat(60), " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60)),
        "terms");
  }

  @Test
  void joinOfTheMostTablesThatMySqlAllowsIsPlanned() throws SQLException {
    String joins = numbered(" JOIN t t%d USING (id)", "", 60);
    assertThat(DB.mirror().number("SELECT COUNT(*) FROM t" + joins)).isOne();
    assertThat(DB.mirror().number("SELECT COUNT(*) FROM t" + joins.replace("JOIN", "LEFT JOIN")))
        .isOne();
  }

  @Test
  void threadWithASmallStackGetsAnErrorThatSaysSo() throws SQLException {
    String sql = "SELECT " + "(".repeat(130) + "id" + ")".repeat(130) + " FROM t";
    DB.assertSameRows(sql);
    var task = new FutureTask<>(() -> DB.mirror().column(sql + " LIMIT 1"));
    new Thread(null, task, "small stack", 1).start();
    assertThatThrownBy(task::get).hasMessageContaining("-Xss");
  }

  private static void assertRefused(String sql, String cause) {
    assertThatThrownBy(() -> DB.mirror().rows(sql))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(cause);
  }

  private static String numbered(String pattern, String separator, int count) {
    return IntStream.range(0, count)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(separator));
  }
}
