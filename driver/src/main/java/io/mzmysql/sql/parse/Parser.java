package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses one statement. It holds what the parsers of each part of the grammar share. */
public final class Parser {
  /** The most characters in a statement. */
  public static final int MAX_LENGTH = 4 << 20;

  /** The most levels of nesting. A pair of parentheses or a call is three, and a subquery six. */
  public static final int MAX_DEPTH = 400;

  /**
   * A parsed statement.
   *
   * @param explain whether it asks for the query's plan
   * @param tables the tables and views that it names, without those of its WITH clauses
   * @param assigned the user variables that it assigns to
   * @param countsRows whether it says SQL_CALC_FOUND_ROWS
   * @param into the user variables that take its one row
   */
  public record Statement(
      QuerySyntax query,
      boolean explain,
      int parameterCount,
      List<TableSyntax.Named> tables,
      @Nullable AsOf asOf,
      Set<String> assigned,
      boolean countsRows,
      List<String> into) {}

  /**
   * The expression after {@code AS OF}, which ends the statement.
   *
   * @param firstParameter the statement's parameters from this one on are its own
   */
  public record AsOf(String sql, int firstParameter) {}

  final String sql;
  final Tokens tokens;
  final boolean mariaDb;
  final int serverVersion;
  final QueryParser queries;
  final TableParser tables;
  final ExpressionParser expressions;
  final OperandParser operands;
  final CallParser calls;
  final WindowParser windows;
  final TypeParser types;
  final Set<String> assigned = new HashSet<>();
  final List<String> into = new ArrayList<>();
  boolean countsRows;
  private int parameterCount;
  private int depth;

  private Parser(String sql, Tokens tokens, int serverVersion) {
    this.serverVersion = serverVersion;
    mariaDb = tokens.mode().mariaDb();
    this.sql = sql;
    this.tokens = tokens;
    queries = new QueryParser(this, tokens);
    tables = new TableParser(this, tokens);
    expressions = new ExpressionParser(this, tokens);
    operands = new OperandParser(this, tokens);
    calls = new CallParser(this, tokens);
    windows = new WindowParser(this, tokens);
    types = new TypeParser(tokens);
  }

  /**
   * Parses a query, or EXPLAIN and a query.
   *
   * @param lexed gives the text's tokens, at any position
   * @param serverVersion as in a versioned comment: 80402 for 8.4.2
   */
  public static Statement statement(String sql, Supplier<Tokens> lexed, int serverVersion) {
    if (sql.length() > MAX_LENGTH) {
      throw new SqlError(
          1153,
          "54000",
          "The statement is longer than the limit of %d characters. Split it up."
              .formatted(MAX_LENGTH));
    }
    try {
      Tokens tokens = lexed.get();
      tokens.rewind(0);
      Statement parsed = new Parser(sql, tokens, serverVersion).statement();
      tokens.expectEnd();
      return parsed;
    } catch (SyntaxException e) {
      throw new SqlError(1064, "42000", e.describe(sql));
    } catch (StackOverflowError e) {
      throw stackOverrun();
    }
  }

  /** Parses an expression that MySQL has accepted, as a table's definition keeps it. */
  public static Syntax keptExpression(String sql) {
    try {
      var tokens = new Tokens(sql, SqlMode.NONE, Tokens.ANY_VERSION);
      Syntax parsed = new Parser(sql, tokens, Tokens.ANY_VERSION).expressions.expression();
      tokens.expectEnd();
      return parsed;
    } catch (SyntaxException e) {
      throw SqlError.unsupported("the expression " + sql + " of a virtual column");
    }
  }

  private Statement statement() {
    boolean explain = tokens.acceptAny("EXPLAIN", "DESCRIBE", "DESC");
    if (explain && tokens.at("ANALYZE")) {
      throw SqlError.unsupported("EXPLAIN ANALYZE");
    }
    if (explain && tokens.accept("FORMAT", "=") && tokens.nameOrString().equalsIgnoreCase("JSON")) {
      throw SqlError.unsupported("EXPLAIN FORMAT=JSON");
    }
    QuerySyntax query = queries.query();
    List<TableSyntax.Named> named = tables.referenced();
    AsOf asOf = tokens.accept("AS", "OF") ? asOf() : null;
    return new Statement(
        query,
        explain,
        parameterCount,
        named,
        asOf,
        Set.copyOf(assigned),
        countsRows,
        List.copyOf(into));
  }

  private AsOf asOf() {
    int firstParameter = parameterCount;
    Token first = tokens.peek();
    expressions.expression();
    if (!tokens.atEnd() && !tokens.at(";")) {
      throw tokens.error("AS OF has to come last, after any WHERE, ORDER BY and LIMIT");
    }
    return new AsOf(tokens.textFrom(first), firstParameter);
  }

  /** Reads any INTO clause. */
  void into() {
    if (!tokens.accept("INTO")) {
      return;
    }
    if (!tokens.at(Token.Kind.USER_VARIABLE) || depth > 0 || !into.isEmpty()) {
      throw SqlError.unsupported("SELECT ... INTO, except once and with user variables");
    }
    into.addAll(tokens.commaList(() -> tokens.expect(Token.Kind.USER_VARIABLE).text()));
  }

  /** Fails on MariaDB, as the server does, if syntax that only MySQL has is next. */
  void rejectOnMariaDb(String... words) {
    if (mariaDb && tokens.at(words)) {
      throw tokens.error("MariaDB has no " + String.join(" ", words) + " here");
    }
  }

  /** Consumes the AS before an alias. */
  boolean acceptAs() {
    return !tokens.at("AS", "OF") && tokens.accept("AS");
  }

  /** The error for a statement that is nested past {@link #MAX_DEPTH}. */
  public static SqlError tooDeep() {
    return new SqlError(
        1436,
        "54001",
        "The statement is nested deeper than the limit of %d levels. Simplify it."
            .formatted(MAX_DEPTH));
  }

  /** The error for a statement within the limit, on a thread with less than the usual stack. */
  public static SqlError stackOverrun() {
    return new SqlError(
        1436,
        "54001",
        "The statement is nested too deeply for this thread's stack. Simplify it, or raise -Xss.");
  }

  Syntax.Marker nextMarker() {
    tokens.expect(Token.Kind.PARAMETER);
    return new Syntax.Marker(parameterCount++);
  }

  /** Runs a rule that may lead back to itself. */
  <T> T nested(Supplier<T> rule) {
    return nested(1, rule);
  }

  /** A rule that takes more of the stack counts as more levels. */
  <T> T nested(int levels, Supplier<T> rule) {
    depth += levels;
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
    T parsed = rule.get();
    depth -= levels;
    return parsed;
  }
}
