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
      Set.of(")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT");
  private static final String[] OPTIONS =
      """
      ALL DISTINCT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT
      SQL_BUFFER_RESULT SQL_NO_CACHE SQL_CALC_FOUND_ROWS
      """
          .split("\\s+");
  private static final int MAX_LABEL = 255;

  private final Parser parser;
  private final Tokens tokens;
  private final List<String> commonTablesInScope = new ArrayList<>();

  QueryParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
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
        if (!AFTER_OPERAND.contains(tokens.peek(at + 1).keyword())) {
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
    Limit limit = tokens.accept("LIMIT") ? limit() : null;
    skipLocking();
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
      return new QuerySyntax.Values(tokens.commaList(this::valuesRow));
    }
    if (tokens.accept("TABLE")) {
      List<Item> all = List.of(new Star(null, null));
      return new Select(false, all, parser.tables.read(), null, List.of(), false, null, List.of());
    }
    return select();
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
    boolean rollup = tokens.accept("GROUP", "BY", "ROLLUP");
    if (rollup) {
      groupBy = tokens.parenthesizedList(parser.expressions::expression);
    } else if (tokens.accept("GROUP", "BY")) {
      groupBy = tokens.commaList(parser.expressions::expression);
      if (tokens.mode().mariaDb() && tokens.atAny("ASC", "DESC")) {
        throw SqlError.unsupported("ASC or DESC in GROUP BY");
      }
      rollup = tokens.accept("WITH", "ROLLUP");
    }
    Syntax having = condition("HAVING");
    List<Map.Entry<String, WindowSyntax>> windows =
        tokens.accept("WINDOW") ? tokens.commaList(parser.windows::definition) : List.of();
    return new Select(distinct, items, from, where, groupBy, rollup, having, windows);
  }

  private @Nullable Syntax condition(String keyword) {
    return tokens.accept(keyword) ? parser.expressions.expression() : null;
  }

  /** Reads the words after SELECT, and tells whether one is DISTINCT. */
  private boolean options() {
    boolean distinct = false;
    while (tokens.acceptAny(OPTIONS)) {
      distinct |= tokens.previous().keyword().startsWith("DISTINCT");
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
    int start = tokens.mark();
    Token first = tokens.peek();
    Syntax value = parser.expressions.expression();
    if (parser.acceptAs() || tokens.peek().isName() || tokens.at(Kind.STRING)) {
      String alias = tokens.at(Kind.STRING) ? tokens.next().text() : tokens.name();
      return new QuerySyntax.Labelled(value, shorten(alias), true);
    }
    String label = tokens.textFrom(first);
    if (value instanceof Syntax.Name name) {
      label = name.column();
    } else if (value instanceof Syntax.Text text) {
      label = tokens.mode().mariaDb() ? text.value() : firstString(start);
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
      case WORD -> token.is("NULL") || tokens.mode().mariaDb() ? token.keyword() : written;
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

  private Limit limit() {
    Syntax first = count();
    if (tokens.accept(",")) {
      return new Limit(first, count());
    }
    return new Limit(tokens.accept("OFFSET") ? count() : null, first);
  }

  private Syntax count() {
    return tokens.at(Kind.PARAMETER)
        ? parser.nextMarker()
        : new Syntax.Constant(tokens.expect(Kind.INTEGER), null);
  }

  /** A mirror has no writers to keep out, so a locking read is a plain one. */
  private void skipLocking() {
    while (tokens.accept("FOR", "UPDATE") || tokens.accept("FOR", "SHARE")) {
      if (tokens.accept("OF")) {
        tokens.commaList(parser.tables::named);
      }
      if (!tokens.accept("NOWAIT")) {
        tokens.accept("SKIP", "LOCKED");
      }
    }
    tokens.accept("LOCK", "IN", "SHARE", "MODE");
  }
}
