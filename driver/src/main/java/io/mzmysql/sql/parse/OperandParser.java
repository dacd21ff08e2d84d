package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.Syntax.Call;
import io.mzmysql.sql.parse.Syntax.Constant;
import io.mzmysql.sql.parse.Syntax.Name;
import io.mzmysql.sql.parse.Syntax.Temporal;
import io.mzmysql.sql.parse.Syntax.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What operators work on: literals, names, parentheses and CASE. */
final class OperandParser {
  private final Parser parser;
  private final Tokens tokens;

  OperandParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
  }

  Syntax operand() {
    return switch (tokens.peek().kind()) {
      case INTEGER, DECIMAL, FLOAT, HEX, BITS -> new Constant(tokens.next(), null);
      case STRING -> new Text(tokens.string(), null);
      case INTRODUCER -> introduced(tokens.next().text());
      case PARAMETER -> parser.nextMarker();
      case USER_VARIABLE, SYSTEM_VARIABLE -> variable(tokens.next());
      case SYMBOL -> tokens.accept("{") ? escape() : parenthesized();
      case WORD, QUOTED_NAME, END -> word();
    };
  }

  private Syntax introduced(String characterSet) {
    return tokens.at(Kind.HEX) || tokens.at(Kind.BITS)
        ? new Constant(tokens.next(), characterSet)
        : new Text(tokens.string(), characterSet);
  }

  private Syntax variable(Token token) {
    if (token.kind() == Kind.USER_VARIABLE && tokens.accept(":=")) {
      String name = token.text().toLowerCase(Locale.ROOT);
      parser.assigned.add(name);
      return new Syntax.Assign(name, parser.expressions.expression());
    }
    return new Syntax.Variable(token.text(), token.kind() == Kind.SYSTEM_VARIABLE);
  }

  /** An ODBC escape, which MySQL reads itself. */
  private Syntax escape() {
    String kind = tokens.name().toLowerCase(Locale.ROOT);
    Syntax value = parser.expressions.expression();
    tokens.expect("}");
    if (!(value instanceof Text text)) {
      return value;
    }
    return switch (kind) {
      case "d" -> new Temporal("DATE", text.value());
      case "t" -> new Temporal("TIME", text.value());
      case "ts" -> new Temporal("TIMESTAMP", text.value());
      default -> value;
    };
  }

  private Syntax parenthesized() {
    if (parser.queries.atSubquery()) {
      return new Syntax.Subquery(parser.queries.subquery());
    }
    if (!tokens.at("(")) {
      throw tokens.error("expected an expression");
    }
    List<Syntax> values = tokens.parenthesizedList(parser.expressions::expression);
    return values.size() == 1 ? values.get(0) : new Syntax.Row(values);
  }

  private Syntax word() {
    if (tokens.acceptAny("NULL", "TRUE", "FALSE")) {
      return new Constant(tokens.previous(), null);
    }
    if (tokens.peek(1).kind() == Kind.STRING && tokens.acceptAny("DATE", "TIME", "TIMESTAMP")) {
      return new Temporal(tokens.previous().keyword(), tokens.next().text());
    }
    if (tokens.at("NEXT", "VALUE", "FOR") || tokens.at("PREVIOUS", "VALUE", "FOR")) {
      throw SqlError.unsupported(tokens.peek().keyword() + " VALUE FOR");
    }
    if (tokens.accept("CASE")) {
      return conditional();
    }
    if (tokens.accept("EXISTS")) {
      return new Syntax.Exists(parser.queries.subquery());
    }
    if (tokens.peek(1).is("(") && tokens.accept("ROW")) {
      return new Syntax.Row(tokens.parenthesizedList(parser.expressions::expression));
    }
    return parser.calls.atCall() ? parser.calls.call() : column();
  }

  private Syntax conditional() {
    Syntax value = tokens.at("WHEN") ? null : parser.expressions.expression();
    var whens = new ArrayList<Syntax>();
    var thens = new ArrayList<Syntax>();
    do {
      tokens.expect("WHEN");
      whens.add(parser.expressions.expression());
      tokens.expect("THEN");
      thens.add(parser.expressions.expression());
    } while (tokens.at("WHEN"));
    Syntax otherwise = tokens.accept("ELSE") ? parser.expressions.expression() : null;
    tokens.expect("END");
    return new Syntax.Case(value, whens, thens, otherwise);
  }

  Name name() {
    String first = tokens.name();
    if (!tokens.accept(".")) {
      return new Name(null, null, first);
    }
    String second = tokens.name();
    return tokens.accept(".")
        ? new Name(first, second, tokens.name())
        : new Name(null, first, second);
  }

  private Syntax column() {
    Name name = name();
    if (tokens.at("(")) {
      throw SqlError.unsupported("the stored function " + name);
    }
    parser.rejectOnMariaDb("->");
    parser.rejectOnMariaDb("->>");
    if (!tokens.acceptAny("->", "->>")) {
      return name;
    }
    boolean unquote = tokens.previous().is("->>");
    var extracted = new Call("JSON_EXTRACT", List.of(name, new Text(tokens.string(), null)));
    return unquote ? new Call("JSON_UNQUOTE", List.of(extracted)) : extracted;
  }
}
