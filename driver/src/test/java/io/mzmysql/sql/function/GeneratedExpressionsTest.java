package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Compares random nested expressions. {@code -Dexpressions.seed} chooses other ones. */
class GeneratedExpressionsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  private static final long SEED = Long.getLong("expressions.seed", 1);

  private static final int COUNT = Integer.getInteger("expressions.count", 1000);

  @BeforeEach
  void createTable() throws SQLException, IOException {
    ExpressionOracle.createTable(db);
  }

  @Test
  void zeroDatesInNestedExpressionsGiveMySqlsValueOrARefusal() throws SQLException {
    var oracle = new ExpressionOracle(db);

    oracle.compare(
        Stream.generate(new ExpressionGenerator(SEED + 1)::next).limit(COUNT / 2).toList());

    assertThat(oracle.differences()).isEmpty();
  }

  @Test
  void nestedExpressionsGiveMySqlsValueAndType() throws SQLException {
    db.run("DELETE FROM t WHERE dt = 0");
    db.mirror().sync();

    var oracle = new ExpressionOracle(db);
    oracle.compare(Stream.generate(new ExpressionGenerator(SEED)::next).limit(COUNT).toList());
    assertThat(oracle.differences()).isEmpty();
    assertThat(oracle.refusals()).hasSizeLessThan(COUNT / 50);
  }

  @Test
  void filtersKeepTheRowsThatMySqlKeeps() throws SQLException {
    var oracle = new ExpressionOracle(db);
    List<String> simple =
        Stream.of("$column = $any", "$column > $any", "$column IN ($few, 17)")
            .flatMap(form -> Operands.expand(form).stream())
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(simple, new Random(SEED));
    oracle.compareAsFilters(simple.subList(0, Math.min(simple.size(), COUNT / 2)));
    oracle.compareAsFilters(
        Stream.generate(new ExpressionGenerator(SEED)::nextCondition).limit(COUNT / 2).toList());
    assertThat(oracle.differences()).isEmpty();
  }
}
