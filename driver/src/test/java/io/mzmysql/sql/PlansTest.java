package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That queries read only what they need, as EXPLAIN shows. */
class PlansTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void load() throws IOException, SQLException {
    Company.load(DB);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM orders WHERE id = '7'                                 | lookup on orders using PRIMARY
          SELECT * FROM orders WHERE id = 7 OR id = 9                         | lookup on orders using PRIMARY
          SELECT * FROM orders WHERE id BETWEEN 7 AND 9.5                     | range scan on orders using PRIMARY
          SELECT * FROM item WHERE (order_id, line) IN ((1, 1), (2, 3))       | lookup on item using PRIMARY
          SELECT * FROM item WHERE (order_id, line) > (297, 1)                | range scan on item using PRIMARY
          SELECT * FROM customer WHERE email = 'USER1@mail.example.org'       | lookup on customer using email
          SELECT id FROM customer WHERE name LIKE 'Li%'                       | range scan on customer using name
          SELECT id FROM customer WHERE joined < '2021-03-28'                 | range scan on customer using joined
          SELECT id FROM orders WHERE employee_id IS NULL                     | lookup on orders using employee_id
          SELECT id FROM orders WHERE status = 'paid' AND placed > '2024-04-01' | range scan on orders using status
          SELECT * FROM order_summary WHERE id = 7                            | lookup on o using PRIMARY
          SELECT * FROM revenue WHERE product_id = 7                          | lookup on item using product_id
          SELECT * FROM people WHERE id = 7                                   | lookup on employee using PRIMARY
          SELECT * FROM item i LEFT JOIN orders o ON o.id = i.order_id WHERE o.customer_id = 7 | lookup on i using PRIMARY
          SELECT * FROM item WHERE order_id IN (SELECT id FROM orders WHERE customer_id = 7)   | lookup on item using PRIMARY
          SELECT * FROM orders WHERE id = 7 OR customer_id = 9                | merge on orders using PRIMARY, customer_id
          """)
  void conditionReachesAnIndex(String sql, String step) throws SQLException {
    assertThat(plan(sql)).contains(step).doesNotContain("Table scan");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM orders ORDER BY id
          SELECT * FROM item ORDER BY order_id DESC, line DESC LIMIT 5
          SELECT * FROM item WHERE order_id = 9 ORDER BY line DESC
          SELECT * FROM region ORDER BY code
          SELECT * FROM orders WHERE status = 'paid' ORDER BY placed DESC, id DESC LIMIT 5
          SELECT * FROM customer c JOIN orders o ON o.customer_id = c.id ORDER BY o.id DESC LIMIT 5
          """)
  void orderOfAnIndexSortsNothing(String sql) throws SQLException {
    assertThat(plan(sql)).doesNotContain("Sort");
  }

  @Test
  void extremesAreReadFromTheEndsOfIndexes() throws SQLException {
    assertThat(plan("SELECT MIN(id), MAX(placed) FROM orders"))
        .contains("Limit", "using placed (reverse)");
  }

  @Test
  void equalityWithNoIndexIsNotANestedScan() throws SQLException {
    assertThat(plan("SELECT * FROM visit a JOIN visit b ON a.ms = b.ms"))
        .containsAnyOf("Hash lookup", "Columnar");
  }

  @Test
  void plainScanComesInKeyOrder() throws SQLException {
    assertThat(DB.mirror().rows("SELECT * FROM item"))
        .isEqualTo(DB.mysql().rows("SELECT * FROM item ORDER BY order_id, line"));
  }

  private static String plan(String sql) throws SQLException {
    return String.valueOf(DB.mirror().value("EXPLAIN " + sql));
  }
}
