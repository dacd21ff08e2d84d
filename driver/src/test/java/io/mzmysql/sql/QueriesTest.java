package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lists under {@code queries/}, one query a line, on MySQL and on the mirror. */
class QueriesTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void load() throws IOException, SQLException {
    Company.load(DB);
  }

  @ParameterizedTest
  @MethodSource("io.mzmysql.sql.Company#lists")
  void everyQueryGetsTheRowsOrTheErrorThatMySqlGives(String list) throws IOException, SQLException {
    var differences = new ArrayList<String>();
    for (String sql : Company.resource(list + ".txt").lines().toList()) {
      Company.difference(DB.mysql(), DB.mirror(), sql).ifPresent(differences::add);
    }
    assertThat(String.join("\n", differences)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT YEAR(placed) y FROM orders GROUP BY y",
        "SELECT WEEK(placed) w, COUNT(*) FROM orders GROUP BY w",
        "SELECT DISTINCT MONTH(placed) FROM orders",
        "SELECT total > 100 FROM orders GROUP BY 1",
        "SELECT id DIV 7 FROM orders GROUP BY 1",
        "SELECT LENGTH(name) FROM product GROUP BY 1"
      })
  void groupedIntegersHaveTheClassThatConnectorGives(String sql) throws SQLException {
    assertThat(firstClass(DB.mirror(), sql)).isEqualTo(firstClass(DB.mysql(), sql));
  }

  private static Class<?> firstClass(Session session, String sql) throws SQLException {
    try (var statement = session.connection().createStatement();
        var rows = statement.executeQuery(sql)) {
      assertThat(rows.next()).isTrue();
      return rows.getObject(1).getClass();
    }
  }

  @Test
  void labelsKeepTheSpacesThatIgnoreSpaceSkips() throws SQLException {
    try (var mysql = DB.connect();
        var mirror = DB.openMirror()) {
      mysql.run("SET sql_mode = 'IGNORE_SPACE'");
      mirror.run("SET sql_mode = 'IGNORE_SPACE'");
      mirror.assertSameRows(mysql, "SELECT i + i  , i + n.i , i + 1 , i , i IS NULL  FROM n");
    }
  }
}
