package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.parse.Syntax.Call;
import io.mzmysql.sql.parse.Syntax.Operation;
import java.util.ArrayList;
import java.util.List;

/** Operators, from the loosest to the tightest. */
final class ExpressionParser {
  private static final String[] COMPARISONS = {"=", "<", ">", "<=", ">=", "<>", "!=", "<=>"};
  private static final List<String> LOGICAL = List.of("OR", "XOR", "AND");
  private static final int SUM = 4;

  private final Parser parser;
  private final Tokens tokens;
  private final boolean pipesConcatenate;
  private final boolean highNot;

  ExpressionParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
    pipesConcatenate = tokens.mode().has(Flag.PIPES_AS_CONCAT);
    highNot = tokens.mode().has(Flag.HIGH_NOT_PRECEDENCE);
  }

  Syntax expression() {
    return parser.nested(3, () -> logical(0));
  }

  /** An expression with no comparison or logical operator outside parentheses. */
  Syntax arithmetic() {
    return arithmetic(1);
  }

  private Syntax logical(int loosest) {
    Syntax left = negation();
    for (int level = logicalLevel(); level >= loosest; level = logicalLevel()) {
      var operands = new ArrayList<>(List.of(left));
      do {
        tokens.next();
        operands.add(logical(level + 1));
      } while (logicalLevel() == level);
      left = new Operation(LOGICAL.get(level), operands);
    }
    return left;
  }

  private int logicalLevel() {
    String keyword = tokens.peek().keyword();
    return LOGICAL.indexOf(keyword.equals("&&") ? "AND" : keyword.equals("||") ? "OR" : keyword);
  }

  private Syntax negation() {
    if (!highNot && tokens.accept("NOT")) {
      return not(true, parser.nested(this::negation));
    }
    Syntax left = predicate();
    while (true) {
      if (tokens.accept("IS")) {
        left = truthTest(left);
      } else if (tokens.acceptAny(COMPARISONS)) {
        left = comparison(left);
      } else {
        return left;
      }
    }
  }

  private Syntax truthTest(Syntax value) {
    boolean negated = tokens.accept("NOT");
    if (tokens.acceptAny("TRUE", "FALSE")) {
      return not(negated, Operation.of("IS " + tokens.previous().keyword(), value));
    }
    if (!tokens.accept("UNKNOWN")) {
      tokens.expect("NULL");
    }
    return not(negated, Operation.of("IS NULL", value));
  }

  private Syntax comparison(Syntax left) {
    String operator = tokens.previous().is("!=") ? "<>" : tokens.previous().keyword();
    if (!operator.equals("<=>")
        && tokens.peek(1).is("(")
        && tokens.acceptAny("ALL", "ANY", "SOME")) {
      boolean all = tokens.previous().is("ALL");
      return new Syntax.Quantified(operator, all, left, parser.queries.subquery());
    }
    return new Syntax.Comparison(operator, left, predicate());
  }

  private Syntax predicate() {
    Syntax value = arithmetic();
    if (tokens.accept("SOUNDS", "LIKE")) {
      return new Syntax.Comparison("=", soundex(value), soundex(arithmetic()));
    }
    if (tokens.accept("MEMBER", "OF", "(") || tokens.accept("MEMBER", "(")) {
      Syntax array = expression();
      tokens.expect(")");
      return Operation.of("MEMBER OF", value, array);
    }
    boolean negated = tokens.accept("NOT");
    if (tokens.accept("IN")) {
      return not(negated, in(value));
    }
    if (tokens.accept("BETWEEN")) {
      Syntax low = arithmetic();
      tokens.expect("AND");
      return not(negated, Operation.of("BETWEEN", value, low, parser.nested(this::predicate)));
    }
    if (tokens.accept("LIKE")) {
      return not(negated, like(value));
    }
    if (tokens.acceptAny("REGEXP", "RLIKE")) {
      return not(negated, new Call("REGEXP_LIKE", List.of(value, arithmetic())));
    }
    if (negated) {
      throw tokens.error("expected IN, BETWEEN, LIKE or REGEXP");
    }
    return value;
  }

  private Syntax in(Syntax value) {
    return parser.queries.atSubquery()
        ? new Syntax.Quantified("=", false, value, parser.queries.subquery())
        : new Syntax.In(value, tokens.parenthesizedList(this::expression));
  }

  private Syntax like(Syntax value) {
    Syntax pattern = concatenation();
    return tokens.accept("ESCAPE")
        ? Operation.of("LIKE", value, pattern, concatenation())
        : Operation.of("LIKE", value, pattern);
  }

  private Syntax arithmetic(int loosest) {
    Syntax left = concatenation();
    for (int level = level(); level >= loosest; level = level()) {
      String operator = tokens.next().keyword();
      if (level == SUM && tokens.at("INTERVAL") && !parser.calls.atIntervalFunction()) {
        left = parser.calls.interval(operator.equals("+") ? "DATE_ADD" : "DATE_SUB", left);
      } else {
        left = Operation.of(operator.equals("MOD") ? "%" : operator, left, arithmetic(level + 1));
      }
    }
    return left;
  }

  private int level() {
    return switch (tokens.peek().keyword()) {
      case "|" -> 1;
      case "&" -> 2;
      case "<<", ">>" -> 3;
      case "+", "-" -> SUM;
      case "*", "/", "%", "DIV", "MOD" -> 5;
      case "^" -> 6;
      default -> 0;
    };
  }

  private Syntax concatenation() {
    Syntax left = unary();
    while (pipesConcatenate && tokens.accept("||")) {
      left = new Call("CONCAT", List.of(left, unary()));
    }
    return left;
  }

  Syntax unary() {
    if (tokens.acceptAny("+", "-", "~", "!", "BINARY") || (highNot && tokens.accept("NOT"))) {
      String operator = tokens.previous().keyword();
      Syntax operand = parser.nested(this::unary);
      return switch (operator) {
        case "+" -> operand;
        case "!", "NOT" -> not(true, operand);
        case "BINARY" ->
            new Syntax.Cast(operand, new TypeSyntax("BINARY", -1, -1, false, null, false, null));
        default -> Operation.of(operator, operand);
      };
    }
    Syntax value = parser.operands.operand();
    while (tokens.accept("COLLATE")) {
      value = new Syntax.Collate(value, tokens.nameOrString());
    }
    return value;
  }

  private static Syntax not(boolean negated, Syntax value) {
    return negated ? Operation.of("NOT", value) : value;
  }

  private static Syntax soundex(Syntax value) {
    return new Call("SOUNDEX", List.of(value));
  }
}
