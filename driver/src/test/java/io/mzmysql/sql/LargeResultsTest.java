package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorts and groupings many times the size of the memory that they may use. */
class LargeResultsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static Mirror small;

  @BeforeAll
  static void load() throws IOException, SQLException {
    DB.mysql().runScript(Company.resource("schema.sql"));
    small = DB.openMirror("memoryLimit=1MB").sync();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM customer c JOIN employee e JOIN region r ORDER BY r.tax DESC, e.bonus, c.name, e.id",
        "SELECT c.id, o.id FROM customer c JOIN orders o ORDER BY o.total - c.id DESC, c.name, o.id LIMIT 4000, 9",
        "SELECT c.name, o.total, COUNT(*), MAX(o.placed) FROM customer c JOIN orders o GROUP BY 1, 2",
        "SELECT DISTINCT c.email, o.total FROM customer c JOIN orders o",
        "SELECT c.id, o.id, RANK() OVER (PARTITION BY o.id ORDER BY c.city) FROM customer c JOIN orders o"
      })
  void rowsThatWentThroughFilesAreMySqls(String sql) throws SQLException {
    assertThat(Company.difference(DB.mysql(), small, sql)).isEmpty();
  }
}
