package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.WindowSyntax.Bound;
import io.mzmysql.sql.parse.WindowSyntax.Edge;
import io.mzmysql.sql.parse.WindowSyntax.Extent;
import java.util.List;
import java.util.Map;

/** OVER and WINDOW clauses. */
final class WindowParser {
  private static final Bound CURRENT_ROW = new Bound(Edge.CURRENT_ROW, null, null);

  private final Parser parser;
  private final Tokens tokens;

  WindowParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
  }

  /** What follows the arguments of a window function. */
  Syntax over(Syntax function) {
    if (tokens.at("FROM", "LAST") || tokens.at("IGNORE", "NULLS")) {
      throw SqlError.unsupported(tokens.at("FROM") ? "FROM LAST" : "IGNORE NULLS");
    }
    if (!parser.mariaDb) {
      tokens.accept("FROM", "FIRST");
      tokens.accept("RESPECT", "NULLS");
    }
    tokens.expect("OVER");
    return new Syntax.Over(
        function,
        tokens.at("(")
            ? window()
            : new WindowSyntax(tokens.name(), true, List.of(), List.of(), null));
  }

  Map.Entry<String, WindowSyntax> definition() {
    String name = tokens.name();
    tokens.expect("AS");
    return Map.entry(name, window());
  }

  private WindowSyntax window() {
    tokens.expect("(");
    String base = tokens.peek().isName() ? tokens.name() : null;
    List<Syntax> partition =
        tokens.accept("PARTITION", "BY")
            ? tokens.commaList(parser.expressions::expression)
            : List.of();
    List<Syntax.Order> order = parser.queries.orderBy();
    Extent extent = tokens.acceptAny("ROWS", "RANGE") ? extent() : null;
    if (tokens.atAny("GROUPS", "EXCLUDE")) {
      throw SqlError.unsupported(tokens.peek().keyword() + " in a window frame");
    }
    tokens.expect(")");
    return new WindowSyntax(base, false, partition, order, extent);
  }

  private Extent extent() {
    boolean rows = tokens.previous().is("ROWS");
    if (!tokens.accept("BETWEEN")) {
      return new Extent(rows, bound(), CURRENT_ROW);
    }
    Bound start = bound();
    tokens.expect("AND");
    return new Extent(rows, start, bound());
  }

  private Bound bound() {
    if (tokens.accept("CURRENT", "ROW")) {
      return CURRENT_ROW;
    }
    if (tokens.accept("UNBOUNDED")) {
      return new Bound(
          precedes() ? Edge.UNBOUNDED_PRECEDING : Edge.UNBOUNDED_FOLLOWING, null, null);
    }
    parser.rejectOnMariaDb("INTERVAL");
    boolean interval = tokens.accept("INTERVAL");
    Syntax distance = interval ? parser.expressions.expression() : number();
    String unit = interval ? parser.calls.unit() : null;
    return new Bound(precedes() ? Edge.PRECEDING : Edge.FOLLOWING, distance, unit);
  }

  private Syntax number() {
    return switch (tokens.peek().kind()) {
      case PARAMETER -> parser.nextMarker();
      case DECIMAL, FLOAT -> new Syntax.Constant(tokens.next(), null);
      default -> new Syntax.Constant(tokens.expect(Kind.INTEGER), null);
    };
  }

  private boolean precedes() {
    if (tokens.accept("PRECEDING")) {
      return true;
    }
    tokens.expect("FOLLOWING");
    return false;
  }
}
