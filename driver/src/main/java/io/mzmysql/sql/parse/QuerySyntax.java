package io.mzmysql.sql.parse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query as written: a body, with the WITH before it and the ORDER BY and LIMIT after it. */
public record QuerySyntax(
    List<CommonTable> with, Body body, List<Syntax.Order> order, @Nullable Limit limit) {

  /** What gives the rows. */
  public sealed interface Body {}

  /** One SELECT. */
  public record Select(
      boolean distinct,
      List<Item> items,
      @Nullable TableSyntax from,
      @Nullable Syntax where,
      List<Syntax> groupBy,
      boolean rollup,
      @Nullable Syntax having,
      List<Map.Entry<String, WindowSyntax>> windows)
      implements Body {}

  /** UNION, INTERSECT or EXCEPT of two or more operands, from the left. */
  public record SetOperation(String operator, boolean all, List<Body> operands) implements Body {}

  public record Values(List<List<Syntax>> rows) implements Body {}

  /** A query in parentheses that has a WITH, an ORDER BY or a LIMIT of its own. */
  public record Nested(QuerySyntax query) implements Body {}

  /** An item of a select list. */
  public sealed interface Item {}

  /** {@code *}, {@code t.*} or {@code db.t.*}. */
  public record Star(@Nullable String database, @Nullable String table) implements Item {}

  /**
   * An expression in a select list.
   *
   * @param label its alias, or else the name that MySQL gives it
   */
  public record Labelled(Syntax value, String label, boolean aliased) implements Item {}

  /**
   * One table of a WITH.
   *
   * @param recursive whether the WITH says RECURSIVE
   */
  public record CommonTable(
      String name, List<String> columns, QuerySyntax query, boolean recursive) {}

  public record Limit(@Nullable Syntax offset, Syntax count) {}

  static QuerySyntax of(Body body) {
    return body instanceof Nested nested
        ? nested.query()
        : new QuerySyntax(List.of(), body, List.of(), null);
  }

  /** This query as an operand. Parentheses that hold only a body change nothing. */
  Body asBody() {
    return with.isEmpty() && order.isEmpty() && limit == null ? body : new Nested(this);
  }
}
