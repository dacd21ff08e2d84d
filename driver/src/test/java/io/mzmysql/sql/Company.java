package io.mzmysql.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The sample schema that the query tests share, and how they compare an answer with MySQL's. */
final class Company {
  private Company() {}

  /** The names of the lists under {@code queries/} that suit any server. */
  static List<String> lists() {
    return List.of(
        "syntax",
        "ranges",
        "joins",
        "grouping",
        "subqueries",
        "windows",
        "digits",
        "applications",
        "exercises",
        "legacy",
        "variables");
  }

  static void load(TestDatabase db) throws IOException, SQLException {
    db.mysql().runScript(db.server().kind().adapt(resource("schema.sql")));
    db.mirror().sync();
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Company.class.getResourceAsStream("/queries/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /**
   * How the mirror's answer differs, if it does. Rows must come in MySQL's order if the query has
   * an ORDER BY outside parentheses, and where MySQL fails the mirror must fail with the same code.
   */
  static Optional<String> difference(Session mysql, Mirror mirror, String sql) {
    try {
      return mirror.difference(mysql, sql, isOrdered(sql));
    } catch (SQLException e) {
      String expected = outcome(mysql, sql);
      String actual = outcome(mirror, sql);
      return expected.equals(actual) && !expected.equals("rows")
          ? Optional.empty()
          : Optional.of(
              "%s: MySQL gives %s, the mirror %s (%s)".formatted(sql, expected, actual, e));
    }
  }

  private static String outcome(Session session, String sql) {
    try {
      session.rows(sql);
      return "rows";
    } catch (SQLException e) {
      return "error " + e.getErrorCode();
    }
  }

  static boolean isOrdered(String sql) {
    int depth = 0;
    for (int i = 0; i < sql.length(); i++) {
      depth += sql.charAt(i) == '(' ? 1 : sql.charAt(i) == ')' ? -1 : 0;
      if (depth == 0 && sql.regionMatches(true, i, "ORDER BY", 0, "ORDER BY".length())) {
        return true;
      }
    }
    return false;
  }
}
