package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.QuerySyntax.Body;
import io.mzmysql.sql.parse.QuerySyntax.CommonTable;
import io.mzmysql.sql.parse.QuerySyntax.Item;
import io.mzmysql.sql.parse.QuerySyntax.Limit;
import io.mzmysql.sql.parse.QuerySyntax.Select;
import io.mzmysql.sql.parse.QuerySyntax.SetOperation;
import io.mzmysql.sql.parse.QuerySyntax.Star;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queries: WITH, SELECT, set operations, ORDER BY and LIMIT. */
final class QueryParser {
  private static final Set<String> STARTS = Set.of("SELECT", "WITH", "VALUES", "TABLE");
  private static final Set<String> AFTER_OPERAND =
      Set.of(")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "FETCH");
  private static final String[] OPTIONS =
      """
      ALL DISTINCT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT
      SQL_BUFFER_RESULT SQL_NO_CACHE SQL_CALC_FOUND_ROWS
      """
          .split("\\s+");
  private static final int MAX_LABEL = 255;

  private final Parser parser;
  private final Tokens tokens;
  private final EndingParser ending;
  private final List<String> commonTablesInScope = new ArrayList<>();

  QueryParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
    ending = new EndingParser(parser, tokens);
  }

  /** Whether a parenthesis that holds a query, and no expression or join around one, is next. */
  boolean atSubquery() {
    int open = 0;
    while (open <= Parser.MAX_DEPTH && tokens.peek(open).is("(")) {
      open++;
    }
    if (open == 0 || !STARTS.contains(tokens.peek(open).keyword())) {
      return false;
    }
    for (int at = open, depth = open; open > 1 && tokens.peek(at).kind() != Kind.END; at++) {
      depth += tokens.peek(at).is("(") ? 1 : tokens.peek(at).is(")") ? -1 : 0;
      if (depth < open) {
        Token next = tokens.peek(at + 1);
        if (!AFTER_OPERAND.contains(next.keyword()) && !(parser.mariaDb && next.is("OFFSET"))) {
          return false;
        }
        open = depth;
      }
    }
    return true;
  }

  QuerySyntax subquery() {
    tokens.expect("(");
    QuerySyntax query = parser.nested(3, this::query);
    tokens.expect(")");
    return query;
  }

  boolean isCommonTable(String name) {
    return commonTablesInScope.contains(name);
  }

  QuerySyntax query() {
    int enclosing = commonTablesInScope.size();
    List<CommonTable> with = tokens.accept("WITH") ? commonTables() : List.of();
    Body body = operations(() -> operations(this::operand, "INTERSECT"), "UNION", "EXCEPT");
    List<Syntax.Order> order = orderBy();
    Limit limit = ending.limit();
    ending.skipLocking();
    if (parser.mariaDb && !order.isEmpty() && body instanceof Select select && select.rollup()) {
      throw new SqlError(1221, "HY000", "Incorrect usage of CUBE/ROLLUP and ORDER BY");
    }
    parser.into();
    commonTablesInScope.subList(enclosing, commonTablesInScope.size()).clear();
    return with.isEmpty() && order.isEmpty() && limit == null
        ? QuerySyntax.of(body)
        : new QuerySyntax(with, body, order, limit);
  }

  List<Syntax.Order> orderBy() {
    return tokens.accept("ORDER", "BY") ? tokens.commaList(this::order) : List.of();
  }

  List<String> columnNames() {
    return tokens.at("(") ? tokens.parenthesizedList(tokens::name) : List.of();
  }

  private Syntax.Order order() {
    Syntax value = parser.expressions.expression();
    return new Syntax.Order(value, tokens.acceptAny("ASC", "DESC") && tokens.previous().is("DESC"));
  }

  private List<CommonTable> commonTables() {
    boolean recursive = tokens.accept("RECURSIVE");
    return tokens.commaList(
        () -> {
          String name = tokens.name();
          List<String> columns = columnNames();
          tokens.expect("AS");
          if (recursive) {
            commonTablesInScope.add(name);
          }
          var table = new CommonTable(name, columns, subquery(), recursive);
          commonTablesInScope.add(name);
          return table;
        });
  }

  /** A run of one operator becomes one node, so that a long UNION ALL is not a deep tree. */
  private Body operations(Supplier<Body> operand, String... operators) {
    Body result = operand.get();
    SetOperation run = null;
    while (tokens.acceptAny(operators)) {
      String operator = tokens.previous().keyword();
      boolean all = tokens.acceptAny("ALL", "DISTINCT") && tokens.previous().is("ALL");
      if (run == null || !run.operator().equals(operator) || run.all() != all) {
        run = new SetOperation(operator, all, new ArrayList<>(List.of(result)));
        result = run;
      }
      run.operands().add(operand.get());
    }
    return result;
  }

  private Body operand() {
    if (tokens.at("(")) {
      return subquery().asBody();
    }
    if (tokens.accept("VALUES")) {
      return parser.mariaDb
          ? labelledRows()
          : new QuerySyntax.Values(tokens.commaList(this::valuesRow));
    }
    parser.rejectOnMariaDb("TABLE");
    if (tokens.accept("TABLE")) {
      List<Item> all = List.of(new Star(null, null));
      return plainSelect(all, parser.tables.read());
    }
    return select();
  }

  private static Body plainSelect(List<Item> items, @Nullable TableSyntax from) {
    return new Select(false, items, from, null, List.of(), false, null, List.of());
  }

  /** MariaDB's VALUES names its columns as a SELECT does. */
  private Body labelledRows() {
    List<Body> rows =
        tokens.commaList(() -> plainSelect(tokens.parenthesizedList(() -> labelled(false)), null));
    return rows.size() == 1 ? rows.get(0) : new SetOperation("UNION", true, rows);
  }

  private List<Syntax> valuesRow() {
    tokens.expect("ROW");
    return tokens.parenthesizedList(parser.expressions::expression);
  }

  private Select select() {
    tokens.expect("SELECT");
    boolean distinct = options();
    List<Item> items = items();
    parser.into();
    TableSyntax from =
        tokens.accept("FROM") && !tokens.accept("DUAL") ? parser.tables.list() : null;
    Syntax where = condition("WHERE");
    List<Syntax> groupBy = List.of();
    boolean rollup = !parser.mariaDb && tokens.accept("GROUP", "BY", "ROLLUP");
    if (rollup) {
      groupBy = tokens.parenthesizedList(parser.expressions::expression);
    } else if (tokens.accept("GROUP", "BY")) {
      groupBy = tokens.commaList(this::groupKey);
      rollup = tokens.accept("WITH", "ROLLUP");
    }
    Syntax having = condition("HAVING");
    List<Map.Entry<String, WindowSyntax>> windows =
        tokens.accept("WINDOW") ? tokens.commaList(parser.windows::definition) : List.of();
    return new Select(distinct, items, from, where, groupBy, rollup, having, windows);
  }

  private Syntax groupKey() {
    Syntax key = parser.expressions.expression();
    if (parser.mariaDb && !tokens.accept("ASC") && tokens.at("DESC")) {
      throw SqlError.unsupported("DESC in GROUP BY");
    }
    return key;
  }

  private @Nullable Syntax condition(String keyword) {
    return tokens.accept(keyword) ? parser.expressions.expression() : null;
  }

  /** Reads the words after SELECT, and tells whether one is DISTINCT. */
  private boolean options() {
    boolean distinct = false;
    while (tokens.acceptAny(OPTIONS)
        || (parser.mariaDb && tokens.acceptAny("SQL_CACHE", "UNIQUE"))) {
      distinct |=
          tokens.previous().keyword().startsWith("DISTINCT") || tokens.previous().is("UNIQUE");
      parser.countsRows |= tokens.previous().is("SQL_CALC_FOUND_ROWS");
    }
    return distinct;
  }

  private List<Item> items() {
    var items = new ArrayList<Item>();
    items.add(tokens.accept("*") ? new Star(null, null) : item());
    while (tokens.accept(",")) {
      items.add(item());
    }
    return items;
  }

  private Item item() {
    if (tokens.peek(1).is(".")) {
      if (tokens.peek(2).is("*")) {
        return new Star(null, qualifier(".", "*"));
      }
      if (tokens.peek(3).is(".") && tokens.peek(4).is("*")) {
        return new Star(qualifier("."), qualifier(".", "*"));
      }
    }
    return labelled(true);
  }

  private Item labelled(boolean takesAlias) {
    int start = tokens.mark();
    Token first = tokens.peek();
    Syntax value = parser.expressions.expression();
    if (takesAlias && (parser.acceptAs() || tokens.peek().isName() || tokens.at(Kind.STRING))) {
      String alias = tokens.at(Kind.STRING) ? tokens.next().text() : tokens.name();
      return new QuerySyntax.Labelled(value, shorten(alias), true);
    }
    String label = tokens.textFrom(first);
    if (value instanceof Syntax.Name name) {
      label = name.column();
    } else if (value instanceof Syntax.Text text) {
      label = parser.mariaDb ? text.value() : firstString(start);
    } else if (value instanceof Syntax.Constant constant) {
      label = constantLabel(constant.token(), label);
    } else {
      label += spaceAfterWord();
    }
    return new QuerySyntax.Labelled(value, shorten(label), false);
  }

  /** Under IGNORE_SPACE, MySQL reads past the spaces after a word, and they end up in the label. */
  private String spaceAfterWord() {
    Token last = tokens.previous();
    if (!tokens.mode().has(SqlMode.Flag.IGNORE_SPACE)
        || last.kind() != Kind.WORD
        || tokens.peek(-2).is(".")) {
      return "";
    }
    int end = last.end();
    while (end < parser.sql.length() && Character.isWhitespace(parser.sql.charAt(end))) {
      end++;
    }
    return tokens.atEnd() ? "" : parser.sql.substring(last.end(), end);
  }

  private String qualifier(String... after) {
    String name = tokens.name();
    tokens.expect(after);
    return name;
  }

  /** Of strings that follow each other, only the first names the column. */
  private String firstString(int start) {
    int ahead = start - tokens.mark();
    while (tokens.peek(ahead).kind() != Kind.STRING) {
      ahead++;
    }
    return tokens.peek(ahead).text();
  }

  private String constantLabel(Token token, String written) {
    return switch (token.kind()) {
      case INTEGER, DECIMAL, FLOAT -> token.text();
      case WORD -> token.is("NULL") || parser.mariaDb ? token.keyword() : written;
      default -> written;
    };
  }

  /** MySQL's names start with a visible character, and hold only those of utf8mb3. */
  private static String shorten(String label) {
    var name = new StringBuilder();
    for (int at = 0; at < label.length() && name.length() < MAX_LABEL; at++) {
      char c = label.charAt(at);
      if (!Character.isLowSurrogate(c) && (c > ' ' || !name.isEmpty())) {
        name.append(Character.isHighSurrogate(c) ? '?' : c);
      }
    }
    return name.toString();
  }
}
