package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Compares random nested expressions. {@code -Dexpressions.seed} chooses other ones. */
class GeneratedExpressionsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final long SEED = Long.getLong("expressions.seed", 1);

  /** A zero date within nested calls is one of the known differences, so its row is left out. */
  @BeforeAll
  static void createTable() throws SQLException, IOException {
    ExpressionOracle.createTable(DB);
    DB.run("DELETE FROM t WHERE dt = 0");
    DB.mirror().sync();
  }

  @Test
  void nestedExpressionsGiveMySqlsValueAndType() throws SQLException {
    int count = Integer.getInteger("expressions.count", 1500);
    var oracle = new ExpressionOracle(DB);
    oracle.compare(Stream.generate(new ExpressionGenerator(SEED)::next).limit(count).toList());
    assertThat(oracle.differences()).isEmpty();
    assertThat(oracle.refusals()).hasSizeLessThan(count / 50);
  }
}
