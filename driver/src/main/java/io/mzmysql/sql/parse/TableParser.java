package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.TableSyntax.Join;
import io.mzmysql.sql.parse.TableSyntax.JsonColumn;
import io.mzmysql.sql.parse.TableSyntax.Named;
import io.mzmysql.sql.parse.TableSyntax.Side;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** FROM clauses. */
final class TableParser {
  private static final int MARIADB_NAMES_DERIVED_COLUMNS = 11_07_00;

  private final Parser parser;
  private final Tokens tokens;
  private final List<Named> referenced = new ArrayList<>();

  TableParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
  }

  /** Table references with commas between them, which bind less tightly than JOIN. */
  TableSyntax list() {
    TableSyntax result = reference();
    while (tokens.accept(",")) {
      result = new Join(Side.NEITHER, result, reference(), null, List.of(), false);
    }
    return result;
  }

  List<Named> referenced() {
    return List.copyOf(referenced);
  }

  /** The name of a table that the statement reads. */
  Named read() {
    Named table = named();
    if (table.database() != null || !parser.queries.isCommonTable(table.name())) {
      referenced.add(table);
    }
    return table;
  }

  /** A table's name alone. */
  Named named() {
    String first = tokens.name();
    return tokens.accept(".")
        ? new Named(first, tokens.name(), null, false)
        : new Named(null, first, null, false);
  }

  private TableSyntax reference() {
    TableSyntax result = factor();
    while (tokens.atAny("JOIN", "INNER", "CROSS", "STRAIGHT_JOIN", "LEFT", "RIGHT", "NATURAL")) {
      result = join(result);
    }
    return result;
  }

  private TableSyntax join(TableSyntax left) {
    boolean natural = tokens.accept("NATURAL");
    Side outer = Side.NEITHER;
    if (tokens.acceptAny("LEFT", "RIGHT")) {
      outer = Side.valueOf(tokens.previous().keyword());
      tokens.accept("OUTER");
    } else {
      tokens.acceptAny("INNER", "CROSS");
    }
    if (outer != Side.NEITHER || !tokens.accept("STRAIGHT_JOIN")) {
      tokens.expect("JOIN");
    }
    if (natural) {
      return new Join(outer, left, factor(), null, List.of(), true);
    }
    TableSyntax right = parser.nested(this::reference);
    if (tokens.accept("USING")) {
      return new Join(outer, left, right, null, tokens.parenthesizedList(tokens::name), false);
    }
    if (tokens.accept("ON")) {
      return new Join(outer, left, right, parser.expressions.expression(), List.of(), false);
    }
    if (outer != Side.NEITHER) {
      throw tokens.error("expected ON or USING");
    }
    return crossJoin(left, right);
  }

  /**
   * Joins with no condition. The joins after it were read as its right side, in case a condition
   * followed them; none did, so it belongs at their far left.
   */
  private static TableSyntax crossJoin(TableSyntax left, TableSyntax right) {
    if (right instanceof Join join) {
      TableSyntax start = crossJoin(left, join.left());
      return new Join(join.outer(), start, join.right(), join.on(), join.using(), join.natural());
    }
    return new Join(Side.NEITHER, left, right, null, List.of(), false);
  }

  private TableSyntax factor() {
    parser.rejectOnMariaDb("LATERAL", "(");
    boolean lateral = !parser.mariaDb && tokens.accept("LATERAL");
    if (lateral || parser.queries.atSubquery()) {
      QuerySyntax query = parser.queries.subquery();
      String alias = requiredAlias(1248, "Every derived table must have its own alias");
      if (parser.serverVersion < MARIADB_NAMES_DERIVED_COLUMNS) {
        parser.rejectOnMariaDb("(");
      }
      return new TableSyntax.Derived(query, alias, parser.queries.columnNames(), lateral);
    }
    if (tokens.accept("(") || tokens.accept("{", "OJ")) {
      String close = tokens.previous().is("(") ? ")" : "}";
      TableSyntax inner = parser.nested(this::list);
      tokens.expect(close);
      return new TableSyntax.Parenthesized(inner);
    }
    return tokens.accept("JSON_TABLE", "(") ? jsonTable() : table();
  }

  private TableSyntax table() {
    Named table = read();
    if (tokens.at("PARTITION")) {
      throw SqlError.unsupported("selecting partitions with PARTITION");
    }
    if (tokens.at("FOR", "SYSTEM_TIME")) {
      throw SqlError.unsupported("FOR SYSTEM_TIME, since it holds only a table's current rows");
    }
    boolean forcedFinal = tokens.accept("FINAL");
    String alias = alias();
    forcedFinal |= tokens.accept("FINAL");
    while (tokens.acceptAny("USE", "FORCE", "IGNORE")) {
      skipIndexHint();
    }
    return new Named(table.database(), table.name(), alias, forcedFinal);
  }

  private void skipIndexHint() {
    if (!tokens.accept("KEY")) {
      tokens.expect("INDEX");
    }
    if (tokens.accept("FOR") && !tokens.accept("ORDER", "BY") && !tokens.accept("GROUP", "BY")) {
      tokens.expect("JOIN");
    }
    if (!tokens.accept("(", ")")) {
      tokens.parenthesizedList(() -> tokens.accept("PRIMARY") ? "PRIMARY" : tokens.name());
    }
  }

  private @Nullable String alias() {
    return parser.acceptAs() || (tokens.peek().isName() && !tokens.at("WINDOW"))
        ? tokens.name()
        : null;
  }

  private String requiredAlias(int code, String message) {
    String alias = alias();
    if (alias == null) {
      throw new SqlError(code, "42000", message);
    }
    return alias;
  }

  private TableSyntax jsonTable() {
    Syntax document = parser.expressions.expression();
    tokens.expect(",");
    JsonColumn.Nested root = jsonColumns();
    tokens.expect(")");
    String alias = requiredAlias(3667, "Every table function must have an alias.");
    return new TableSyntax.JsonTable(document, root, alias);
  }

  private JsonColumn.Nested jsonColumns() {
    String path = path();
    tokens.expect("COLUMNS");
    return new JsonColumn.Nested(path, tokens.parenthesizedList(this::jsonColumn));
  }

  private JsonColumn jsonColumn() {
    if (tokens.accept("NESTED", "PATH")
        || (tokens.peek(1).kind() == Kind.STRING && tokens.accept("NESTED"))) {
      return parser.nested(this::jsonColumns);
    }
    String name = tokens.name();
    if (tokens.accept("FOR", "ORDINALITY")) {
      return new JsonColumn.Ordinal(name);
    }
    TypeSyntax type = parser.types.type();
    boolean exists = tokens.accept("EXISTS");
    tokens.expect("PATH");
    String path = path();
    if (exists) {
      return new JsonColumn.Exists(name, type, path);
    }
    Syntax.Fallback onEmpty = parser.calls.fallback("EMPTY");
    return new JsonColumn.Value(name, type, path, onEmpty, parser.calls.fallback("ERROR"));
  }

  /** The text of a view gives each string its character set. */
  private String path() {
    if (tokens.at(Kind.INTRODUCER)) {
      tokens.next();
    }
    return tokens.string();
  }
}
