package io.mzmysql.sql.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A FROM clause, or a part of one, as written. */
public sealed interface TableSyntax {
  /**
   * A table, a view or a table of a WITH.
   *
   * @param forcedFinal whether FINAL follows it
   */
  record Named(@Nullable String database, String name, @Nullable String alias, boolean forcedFinal)
      implements TableSyntax {}

  record Derived(QuerySyntax query, String alias, List<String> columns, boolean lateral)
      implements TableSyntax {}

  record JsonTable(Syntax document, JsonColumn.Nested root, String alias) implements TableSyntax {}

  /** A join. A comma is an inner join with no condition. */
  record Join(
      Side outer,
      TableSyntax left,
      TableSyntax right,
      @Nullable Syntax on,
      List<String> using,
      boolean natural)
      implements TableSyntax {}

  /** Joins in parentheses, which later joins treat as one table. */
  record Parenthesized(TableSyntax inner) implements TableSyntax {}

  /** The side of a join whose rows are all kept. */
  enum Side {
    NEITHER,
    LEFT,
    RIGHT
  }

  /** An item of JSON_TABLE's COLUMNS. */
  sealed interface JsonColumn {
    record Ordinal(String name) implements JsonColumn {}

    record Exists(String name, TypeSyntax type, String path) implements JsonColumn {}

    record Value(
        String name, TypeSyntax type, String path, Syntax.Fallback onEmpty, Syntax.Fallback onError)
        implements JsonColumn {}

    record Nested(String path, List<JsonColumn> columns) implements JsonColumn {}
  }
}
