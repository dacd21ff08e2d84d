package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTableTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final String SCALARS =
      """
      JSON_TABLE('["abcdef", "12", "1.5", 1.5, 2.5, 300, -1, true, null, [1], {"a": 1}, "2020-01-02",
        "2020-01-02 10:00:00.4", "10:11:12", 20200102, "", "ab   ", 1.234, " 7 ", "1e2"]',
        '$[*]' COLUMNS (n FOR ORDINALITY, j JSON PATH '$', v %s PATH '$')) s""";

  @BeforeAll
  static void createOrders() throws SQLException {
    DB.run(
        "CREATE TABLE orders (id INT PRIMARY KEY, doc JSON)",
        """
        INSERT INTO orders VALUES (1, '{"items": [{"sku": "a", "tags": ["x", "y"], "sizes": [1]},
          {"sku": "B", "price": 1.25}]}'), (2, '{"items": []}'), (3, NULL)""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VARCHAR(3)",
        "CHAR(4)",
        "TEXT",
        "TINYINT UNSIGNED",
        "BIGINT",
        "DECIMAL(4,2)",
        "DOUBLE",
        "FLOAT",
        "DATE",
        "DATETIME",
        "TIME(1)"
      })
  void columnsConvertValuesAsMySqlDoes(String type) throws SQLException {
    DB.assertSameRows("SELECT * FROM " + SCALARS.formatted(type));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "RETURNING CHAR(3) DEFAULT 'E' ON ERROR",
        "RETURNING SIGNED DEFAULT 99 ON ERROR",
        "RETURNING UNSIGNED",
        "RETURNING DECIMAL(4,2)",
        "RETURNING DOUBLE",
        "RETURNING DATE",
        "RETURNING DATETIME(6)",
        "RETURNING TIME(6)",
        "RETURNING JSON"
      })
  void jsonValueConvertsValuesAsMySqlDoes(String clauses) throws SQLException {
    DB.assertSameRows(
        "SELECT n, JSON_VALUE(j, '$' " + clauses + ") FROM " + SCALARS.formatted("JSON"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"JOIN", "LEFT JOIN"})
  void nestedPathsGiveRowsForEachSiblingInTurn(String join) throws SQLException {
    DB.assertSameRows(
        """
        SELECT id, i.* FROM orders %s JSON_TABLE(doc, '$.items[*]' COLUMNS (
          n FOR ORDINALITY,
          NESTED PATH '$.tags[*]' COLUMNS (t FOR ORDINALITY, tag VARCHAR(9) PATH '$'),
          sku VARCHAR(9) PATH '$.sku',
          priced INT EXISTS PATH '$.price',
          price DECIMAL(5,2) PATH '$.price' DEFAULT '0' ON EMPTY,
          NESTED PATH '$.sizes[*]' COLUMNS (size INT PATH '$'))) i ON sku < 'c'"""
            .formatted(join));
  }

  @ParameterizedTest
  @CsvSource({
    "a INT PATH '$.missing' ERROR ON EMPTY, 3665",
    "a INT PATH '$.items' ERROR ON ERROR, 3666",
    "a INT PATH 'items', 3143"
  })
  void failingColumnGivesMySqlsError(String column, int code) throws SQLException {
    String sql = "SELECT a FROM orders, JSON_TABLE(doc, '$' COLUMNS (" + column + ")) i";
    DB.mirror().sync();
    for (Session session : List.of(DB.mysql(), DB.mirror())) {
      assertThatThrownBy(() -> session.rows(sql)).hasFieldOrPropertyWithValue("errorCode", code);
    }
  }
}
