package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.aggregate.Aggregates;
import io.mzmysql.sql.parse.Syntax.Call;
import io.mzmysql.sql.parse.Syntax.Fallback;
import io.mzmysql.sql.parse.Syntax.KeywordCall;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Function calls, with the special syntax that some functions have. */
final class CallParser {
  private static final Set<String> NO_PARENTHESES =
      words(
          """
          CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP
          UTC_DATE UTC_TIME UTC_TIMESTAMP
          """);
  private static final Set<String> RESERVED_FUNCTIONS =
      words(
          """
          CHAR CONVERT DATABASE DEFAULT GROUPING IF INSERT LEFT MATCH MOD REPEAT REPLACE RIGHT
          SCHEMA VALUES
          """);
  private static final Set<String> AGGREGATES = Aggregates.names();
  private static final Set<String> TAKE_DISTINCT = words("AVG COUNT GROUP_CONCAT MAX MIN SUM");
  private static final Set<String> WINDOW_FUNCTIONS =
      words(
          """
          CUME_DIST DENSE_RANK FIRST_VALUE LAG LAST_VALUE LEAD NTH_VALUE NTILE PERCENT_RANK RANK
          ROW_NUMBER
          """);
  private static final Set<String> UNITS =
      words(
          """
          MICROSECOND SECOND MINUTE HOUR DAY WEEK MONTH QUARTER YEAR SECOND_MICROSECOND
          MINUTE_MICROSECOND MINUTE_SECOND HOUR_MICROSECOND HOUR_SECOND HOUR_MINUTE
          DAY_MICROSECOND DAY_SECOND DAY_MINUTE DAY_HOUR YEAR_MONTH
          """);

  private final Parser parser;
  private final Tokens tokens;

  CallParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
  }

  boolean atCall() {
    Token token = tokens.peek();
    String word = token.keyword();
    return token.is("INTERVAL")
        || (parser.mariaDb && token.is("CURRENT_ROLE"))
        || NO_PARENTHESES.contains(word)
        || (tokens.peek(1).is("(")
            && (token.isName()
                || RESERVED_FUNCTIONS.contains(word)
                || WINDOW_FUNCTIONS.contains(word)));
  }

  Syntax call() {
    if (tokens.at("INTERVAL") && !atIntervalFunction()) {
      return intervalFirst();
    }
    parser.rejectOnMariaDb("REGEXP_LIKE");
    String name = tokens.next().text().toUpperCase(Locale.ROOT);
    if (!tokens.accept("(")) {
      return new Call(name, List.of());
    }
    Syntax written = AGGREGATES.contains(name) ? aggregate(name) : inside(name);
    Syntax call =
        parser.mariaDb && written instanceof Call plain ? MariaDbCalls.usual(plain) : written;
    tokens.expect(")");
    boolean windowed =
        WINDOW_FUNCTIONS.contains(name) || (AGGREGATES.contains(name) && tokens.at("OVER"));
    return windowed ? parser.windows.over(call) : call;
  }

  /** Whether INTERVAL starts the function of that name, which has a comma in its parentheses. */
  boolean atIntervalFunction() {
    int depth = tokens.peek(1).is("(") ? 1 : 0;
    for (int at = 2; depth > 0 && tokens.peek(at).kind() != Kind.END; at++) {
      Token token = tokens.peek(at);
      if (depth == 1 && token.is(",")) {
        return true;
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    return false;
  }

  /** Reads {@code INTERVAL n unit}, to be added to a date or taken from it. */
  Syntax interval(String function, Syntax date) {
    tokens.expect("INTERVAL");
    Syntax amount = expression();
    return new KeywordCall(function, unit(), List.of(date, amount));
  }

  String unit() {
    String unit = tokens.peek().keyword().replace("SQL_TSI_", "");
    if (!UNITS.contains(unit)) {
      throw tokens.error("expected a unit of time");
    }
    tokens.next();
    return unit;
  }

  /** An optional ON EMPTY or ON ERROR clause. */
  Fallback fallback(String event) {
    if (tokens.accept("ERROR", "ON", event)) {
      return new Fallback(true, null);
    }
    int start = tokens.mark();
    if (tokens.accept("DEFAULT")) {
      Syntax value = parser.expressions.unary();
      if (tokens.accept("ON", event)) {
        return new Fallback(false, value);
      }
      tokens.rewind(start);
    }
    tokens.accept("NULL", "ON", event);
    return Fallback.NULL;
  }

  private Syntax intervalFirst() {
    tokens.expect("INTERVAL");
    Syntax amount = expression();
    String unit = unit();
    tokens.expect("+");
    Syntax date = parser.nested(parser.expressions::arithmetic);
    return new KeywordCall("DATE_ADD", unit, List.of(date, amount));
  }

  private Syntax inside(String name) {
    return switch (name) {
      case "CAST" -> cast();
      case "CONVERT" -> convert();
      case "DATE_ADD", "DATE_SUB" -> interval(name, before(","));
      case "ADDDATE" -> addDate("DATE_ADD");
      case "SUBDATE" -> addDate("DATE_SUB");
      case "EXTRACT" -> new KeywordCall(name, unit(), List.of(after("FROM")));
      case "TIMESTAMPADD", "TIMESTAMPDIFF" ->
          new KeywordCall(name, unit(), List.of(after(","), after(",")));
      case "GET_FORMAT" ->
          new KeywordCall(name, tokens.expect(Kind.WORD).keyword(), List.of(after(",")));
      case "POSITION" ->
          new Call("LOCATE", List.of(parser.nested(parser.expressions::arithmetic), after("IN")));
      case "SUBSTRING", "SUBSTR", "MID" -> substring();
      case "TRIM" -> trim();
      case "CHAR" -> characters();
      case "JSON_VALUE" -> jsonValue();
      case "MATCH" -> throw SqlError.unsupported("full-text search (MATCH ... AGAINST)");
      case "DEFAULT" -> new Call(name, List.of(parser.operands.name()));
      case "VALUES",
          "WEIGHT_STRING",
          "NEXTVAL",
          "LASTVAL",
          "SETVAL",
          "MEDIAN",
          "PERCENTILE_CONT",
          "PERCENTILE_DISC" ->
          throw SqlError.unsupported("the function " + name);
      default -> new Call(name, tokens.at(")") ? List.of() : tokens.commaList(this::expression));
    };
  }

  private Syntax aggregate(String name) {
    boolean concatenates =
        name.equals("GROUP_CONCAT") || (parser.mariaDb && name.equals("JSON_ARRAYAGG"));
    boolean distinct = TAKE_DISTINCT.contains(name) && tokens.accept("DISTINCT");
    tokens.accept("ALL");
    List<Syntax> arguments;
    if (name.equals("COUNT") && !distinct && tokens.accept("*")) {
      arguments = List.of();
    } else if (name.equals("GROUP_CONCAT") || (name.equals("COUNT") && distinct)) {
      arguments = tokens.commaList(this::expression);
    } else if (name.equals("JSON_OBJECTAGG")) {
      arguments = List.of(expression(), after(","));
    } else {
      arguments = List.of(expression());
    }
    if (!concatenates) {
      return new Syntax.Aggregate(name, distinct, arguments, List.of(), "");
    }
    List<Syntax.Order> order = parser.queries.orderBy();
    String separator =
        name.equals("GROUP_CONCAT") && tokens.accept("SEPARATOR") ? separator() : ",";
    if (parser.mariaDb && tokens.at("LIMIT")) {
      throw SqlError.unsupported("LIMIT in " + name);
    }
    return new Syntax.Aggregate(name, distinct, arguments, order, separator);
  }

  private String separator() {
    return tokens.at(Kind.HEX)
        ? new String(tokens.next().bytes(), StandardCharsets.UTF_8)
        : tokens.string();
  }

  private Syntax cast() {
    Syntax value = expression();
    if (tokens.accept("AT", "TIME", "ZONE")) {
      return inUtc(value);
    }
    tokens.expect("AS");
    return new Syntax.Cast(value, parser.types.castTarget());
  }

  /** The rest of a CAST with AT TIME ZONE. */
  private Syntax inUtc(Syntax value) {
    tokens.accept("INTERVAL");
    Syntax zone = new Syntax.Text(tokens.string(), null);
    tokens.expect("AS");
    if (!tokens.at("DATETIME")) {
      throw tokens.error("expected DATETIME");
    }
    return new Syntax.Cast(
        new Call("AT TIME ZONE", List.of(value, zone)), parser.types.castTarget());
  }

  private Syntax convert() {
    Syntax value = expression();
    if (tokens.accept("USING")) {
      return new Syntax.Convert(value, tokens.nameOrString());
    }
    tokens.expect(",");
    return new Syntax.Cast(value, parser.types.castTarget());
  }

  private Syntax addDate(String function) {
    Syntax date = before(",");
    return tokens.at("INTERVAL")
        ? interval(function, date)
        : new KeywordCall(function, "DAY", List.of(date, expression()));
  }

  private Syntax substring() {
    var arguments = new ArrayList<>(List.of(expression()));
    boolean keywords = tokens.at("FROM");
    arguments.add(after(keywords ? "FROM" : ","));
    if (tokens.accept(keywords ? "FOR" : ",")) {
      arguments.add(expression());
    }
    return new Call("SUBSTRING", arguments);
  }

  /** The arguments are the string and, if given, what to remove. */
  private Syntax trim() {
    boolean sided = tokens.acceptAny("LEADING", "TRAILING", "BOTH");
    String side = sided ? tokens.previous().keyword() : "BOTH";
    if (sided && tokens.accept("FROM")) {
      return new KeywordCall("TRIM", side, List.of(expression()));
    }
    Syntax first = expression();
    return new KeywordCall(
        "TRIM", side, sided || tokens.at("FROM") ? List.of(after("FROM"), first) : List.of(first));
  }

  private Syntax characters() {
    List<Syntax> codes = tokens.commaList(this::expression);
    return new KeywordCall(
        "CHAR", tokens.accept("USING") ? tokens.nameOrString() : "binary", codes);
  }

  private Syntax jsonValue() {
    Syntax document = before(",");
    Syntax path = expression();
    TypeSyntax returning = tokens.accept("RETURNING") ? parser.types.castTarget() : null;
    return new Syntax.JsonValue(document, path, returning, fallback("EMPTY"), fallback("ERROR"));
  }

  private Syntax expression() {
    return parser.expressions.expression();
  }

  private Syntax before(String symbol) {
    Syntax value = expression();
    tokens.expect(symbol);
    return value;
  }

  private Syntax after(String symbol) {
    tokens.expect(symbol);
    return expression();
  }

  private static Set<String> words(String list) {
    return Set.of(list.split("\\s+"));
  }
}
