package io.mzmysql.sql.bind;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of one clause may refer to.
 *
 * @param clause its name in MySQL's errors
 * @param nested the names that its subqueries see
 * @param groups null where aggregates are not allowed
 * @param windows null where window functions are not allowed
 */
record Scope(
    Environment environment,
    String clause,
    Names names,
    Names nested,
    @Nullable Groups groups,
    @Nullable Windows windows) {
  private static final Set<String> FILTERS =
      Set.of("where clause", "on clause", "having clause", "limit");

  /** A clause that sees some columns, then the enclosing queries, and has no aggregates. */
  static Scope plain(Environment environment, String clause, Names own) {
    Names names = own.orElse(environment.outer());
    return new Scope(environment, clause, names, names, null, null);
  }

  /** Whether the clause only decides which rows are kept. */
  boolean filters() {
    return FILTERS.contains(clause);
  }

  Scope withoutWindows() {
    return new Scope(environment, clause, names, nested, groups, null);
  }

  /** The keys of a window see what a subquery would. */
  Scope forWindow(String windowClause) {
    return new Scope(environment, windowClause, nested, nested, groups, null);
  }

  ExpressionBinder binder() {
    return new ExpressionBinder(this);
  }
}
