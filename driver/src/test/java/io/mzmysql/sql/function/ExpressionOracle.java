package io.mzmysql.sql.function;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Evaluates expressions over a table of every type, on MySQL and on its mirror. */
final class ExpressionOracle {
  private static final int ROWS = 6;
  private static final int OUT_OF_RANGE = 1690;

  private final Connection mysql;
  private final Connection mirror;
  private final List<String> differences = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();

  /** Compares over the table that {@link #createTable} made. */
  ExpressionOracle(TestDatabase db) throws SQLException {
    mysql = db.mysql().connection();
    mirror = db.mirror().connection();
  }

  static void createTable(TestDatabase db) throws SQLException, IOException {
    assumeTrue(
        Boolean.getBoolean("expressions.anySeries")
            || db.mysql().value("SELECT VERSION()").startsWith("8.4."),
        "The series differ at the edges that these lists probe; the reference is 8.4");
    db.mysql().runScript(resource("table.sql"));
    db.mirror().sync();
  }

  static String resource(String name) throws IOException {
    try (var in = ExpressionOracle.class.getResourceAsStream("/expressions/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  List<String> differences() {
    return differences;
  }

  List<String> refusals() {
    return refusals;
  }

  void compare(List<String> expressions) throws SQLException {
    for (String expression : expressions) {
      compare(expression);
    }
  }

  private void compare(String expression) throws SQLException {
    String sql = "SELECT " + expression + " FROM t";
    Outcome expected = Outcome.of(mysql, sql);
    Outcome actual = Outcome.of(mirror, sql);
    if (actual.equals(Outcome.REFUSED)) {
      refusals.add(expression);
    } else if (!expected.equals(actual)) {
      differences.add(expression + ": " + expected + " on MySQL, but " + actual);
      return;
    }
    if (actual.failed()) {
      compareRows(sql);
    }
  }

  /** One row that fails hides the others. The sum keeps MySQL from reading the row as constants. */
  private void compareRows(String sql) throws SQLException {
    for (int id = 1; id <= ROWS; id++) {
      String one = sql + " WHERE id + 0 = " + id;
      Outcome expected = Outcome.of(mysql, one);
      Outcome actual = expected.failed() ? expected : Outcome.of(mirror, one);
      if (!actual.equals(Outcome.REFUSED) && !expected.equals(actual)) {
        differences.add(one + ": " + expected + " on MySQL, but " + actual);
      }
    }
  }

  /** As a filter, where indexes, block statistics and the columnar path come into play. */
  void compareAsFilters(List<String> conditions) throws SQLException {
    for (String condition : conditions) {
      String sql = "SELECT BIT_OR(1 << id) FROM t WHERE " + condition;
      Outcome expected = Outcome.of(mysql, sql);
      Outcome actual = Outcome.of(mirror, sql);
      // A plan decides which terms are evaluated, and so whether an overflow is met.
      boolean excused =
          actual.equals(Outcome.REFUSED) || actual.equals(Outcome.error(OUT_OF_RANGE));
      if (!expected.failed() && !excused && !expected.equals(actual)) {
        differences.add(sql + ": " + expected + " on MySQL, but " + actual);
      }
    }
  }
}
