package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lists under {@code queries/}, one query a line, on MySQL and on the mirror. */
class QueriesTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void load() throws IOException, SQLException {
    Company.load(DB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "syntax",
        "ranges",
        "joins",
        "grouping",
        "subqueries",
        "windows",
        "digits",
        "applications"
      })
  void everyQueryGetsTheRowsOrTheErrorThatMySqlGives(String list) throws IOException, SQLException {
    var differences = new ArrayList<String>();
    for (String sql : Company.resource(list + ".txt").lines().toList()) {
      Company.difference(DB.mysql(), DB.mirror(), sql).ifPresent(differences::add);
    }
    assertThat(String.join("\n", differences)).isEmpty();
  }
}
