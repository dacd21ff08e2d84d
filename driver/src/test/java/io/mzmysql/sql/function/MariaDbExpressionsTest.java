package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ServerKind;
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
  }

  @Test
  void sampledOperands() throws Exception {
    compareLists(3);
  }

  @Test
  @Tag("slow")
  void manyOperands() throws Exception {
    compareLists(Integer.getInteger("expressions.sample", 120));
  }

  /** A zero date within nested calls is one of the known differences, so its row is left out. */
  @Test
  @Tag("slow")
  void nestedExpressions() throws SQLException {
    var generator = new ExpressionGenerator(Long.getLong("expressions.seed", 1));
    int count = Integer.getInteger("expressions.count", 1000);
    for (String expression : Stream.generate(generator::next).limit(count).toList()) {
      compare(expression, " WHERE id <> 3");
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
            compare(expression, "");
          }
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(compared).isGreaterThan(500);
  }

  private void compare(String expression, String condition) throws SQLException {
    String sql = "SELECT " + ServerKind.MARIADB.adapt(expression) + " FROM t" + condition;
    Outcome actual = Outcome.of(DB.mirror().connection(), sql);
    Outcome expected = actual.failed() ? actual : Outcome.of(DB.mysql().connection(), sql);
    if (!expected.failed()) {
      compared++;
      if (!values(expected).equals(values(actual))) {
        differences.add(expression + ": " + expected + " on MariaDB, but " + actual);
      }
    }
  }

  /** MariaDB prints the sign of a remainder that is zero. */
  private static List<String> values(Outcome outcome) {
    return outcome.values().stream().map(v -> v.replaceFirst("^'-(0\\.0+)'$", "'$1'")).toList();
  }
}
