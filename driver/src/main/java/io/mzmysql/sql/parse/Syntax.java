package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Operators and function names are in upper case. */
public sealed interface Syntax {
  /** A column, with the table and database if they were given. */
  record Name(@Nullable String database, @Nullable String table, String column) implements Syntax {
    @Override
    public String toString() {
      return (database == null ? "" : database + ".") + (table == null ? "" : table + ".") + column;
    }
  }

  /** A number, a hexadecimal or bit literal, TRUE, FALSE or NULL. */
  record Constant(Token token, @Nullable String characterSet) implements Syntax {
    /** Drops the token's place, so that equal text gives equal trees. */
    public Constant {
      token = new Token(token.kind(), token.text(), token.keyword(), token.mariaDb(), 0, 0);
    }
  }

  record Text(String value, @Nullable String characterSet) implements Syntax {}

  /** A DATE, TIME or TIMESTAMP literal. */
  record Temporal(String kind, String value) implements Syntax {}

  /** A {@code ?}, numbered from 0. */
  record Marker(int index) implements Syntax {}

  record Variable(String name, boolean system) implements Syntax {}

  /** {@code @name := value}; the name is in lower case. */
  record Assign(String name, Syntax value) implements Syntax {}

  /** A prefix, postfix or infix operator. AND and OR take any number of operands. */
  record Operation(String operator, List<Syntax> operands) implements Syntax {
    static Operation of(String operator, Syntax... operands) {
      return new Operation(operator, List.of(operands));
    }
  }

  record Comparison(String operator, Syntax left, Syntax right) implements Syntax {}

  /** A comparison with ANY or ALL rows of a subquery. IN is {@code = ANY}. */
  record Quantified(String operator, boolean all, Syntax left, QuerySyntax query)
      implements Syntax {}

  record In(Syntax value, List<Syntax> list) implements Syntax {}

  record Row(List<Syntax> values) implements Syntax {}

  record Subquery(QuerySyntax query) implements Syntax {}

  record Exists(QuerySyntax query) implements Syntax {}

  record Case(
      @Nullable Syntax value, List<Syntax> whens, List<Syntax> thens, @Nullable Syntax otherwise)
      implements Syntax {}

  record Cast(Syntax value, TypeSyntax type) implements Syntax {}

  record Convert(Syntax value, String characterSet) implements Syntax {}

  record Collate(Syntax value, String collation) implements Syntax {}

  record Call(String name, List<Syntax> arguments) implements Syntax {}

  /**
   * A function whose syntax holds a keyword or a name besides its arguments: the unit of DATE_ADD,
   * DATE_SUB, EXTRACT, TIMESTAMPADD and TIMESTAMPDIFF, the side of TRIM, the type of GET_FORMAT, or
   * the character set of CHAR.
   */
  record KeywordCall(String name, String keyword, List<Syntax> arguments) implements Syntax {}

  /**
   * JSON_VALUE.
   *
   * @param onEmpty what stands for a missing value, as in {@link TableSyntax.JsonColumn.Value}
   */
  record JsonValue(
      Syntax document,
      Syntax path,
      @Nullable TypeSyntax returning,
      Fallback onEmpty,
      Fallback onError)
      implements Syntax {
    /** Whether it has only a document and a path. */
    public boolean isPlain() {
      return returning == null && onEmpty.equals(Fallback.NULL) && onError.equals(Fallback.NULL);
    }
  }

  /** NULL, ERROR or DEFAULT, before ON EMPTY or ON ERROR. */
  record Fallback(boolean fails, @Nullable Syntax value) {
    public static final Fallback NULL = new Fallback(false, null);
  }

  /** An aggregate function. COUNT(*) has no arguments. */
  record Aggregate(
      String name, boolean distinct, List<Syntax> arguments, List<Order> order, String separator)
      implements Syntax {}

  /**
   * A window function.
   *
   * @param function an {@link Aggregate}, or a {@link Call} such as RANK
   */
  record Over(Syntax function, WindowSyntax window) implements Syntax {}

  /** One item of an ORDER BY. */
  record Order(Syntax value, boolean descending) {}
}
