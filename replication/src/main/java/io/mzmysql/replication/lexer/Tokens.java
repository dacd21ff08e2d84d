package io.mzmysql.replication.lexer;

import io.mzmysql.replication.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A cursor over the tokens of a statement, for recursive-descent parsers. Keywords are given in
 * upper case, and several arguments mean a sequence: {@code accept("GROUP", "BY")}. Whatever does
 * not fit throws {@link SyntaxException}.
 */
public final class Tokens {
  /** A server version that runs every versioned comment. */
  public static final int ANY_VERSION = Integer.MAX_VALUE;

  private final String sql;
  private final SqlMode mode;
  private final List<Token> tokens;
  private int position;

  /**
   * Splits a statement.
   *
   * @param serverVersion decides which versioned comments are code: 80402 for 8.4.2
   */
  public Tokens(String sql, SqlMode mode, int serverVersion) {
    this.sql = sql;
    this.mode = mode;
    this.tokens = new Lexer(sql, mode, serverVersion).tokenize();
  }

  public SqlMode mode() {
    return mode;
  }

  public Token peek() {
    return tokens.get(position);
  }

  /** The token so many places ahead; END past the end. */
  public Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  /** The token that was consumed last. */
  public Token previous() {
    return tokens.get(position - 1);
  }

  /** Consumes a token, which must not be the end. */
  public Token next() {
    if (atEnd()) {
      throw error("the statement ends too early");
    }
    return tokens.get(position++);
  }

  public boolean atEnd() {
    return at(Kind.END);
  }

  public boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  public boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  /** Whether the next token is one of these. */
  public boolean atAny(String... choices) {
    for (String choice : choices) {
      if (peek().is(choice)) {
        return true;
      }
    }
    return false;
  }

  /** Consumes the whole sequence, or nothing. */
  public boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      position += sequence.length;
    }
    return found;
  }

  /** Consumes the next token if it is one of these; {@link #previous} tells which. */
  public boolean acceptAny(String... choices) {
    boolean found = atAny(choices);
    if (found) {
      position++;
    }
    return found;
  }

  public void expect(String... sequence) {
    if (!accept(sequence)) {
      throw error("expected " + String.join(" ", sequence));
    }
  }

  public Token expect(Kind kind) {
    if (!at(kind)) {
      throw error("expected a token of kind " + kind);
    }
    return next();
  }

  /** Expects the end, after any semicolons. */
  public void expectEnd() {
    while (at(";")) {
      position++;
    }
    if (!atEnd()) {
      throw error("expected the end of the statement");
    }
  }

  /** A quoted name, or a word that is not reserved. */
  public String name() {
    if (!peek().isName()) {
      throw error("expected a name");
    }
    return next().text();
  }

  /** Any word, quoted name or string: what may name a character set, an engine or a user. */
  public String nameOrString() {
    return at(Kind.WORD) || at(Kind.STRING) ? next().text() : name();
  }

  /** A string, joined with the strings that directly follow it. */
  public String string() {
    StringBuilder text = new StringBuilder(expect(Kind.STRING).text());
    while (at(Kind.STRING)) {
      text.append(next().text());
    }
    return text.toString();
  }

  /** A whole number with no sign. One too large for a long reads as the largest long. */
  public long integer() {
    String digits = expect(Kind.INTEGER).text();
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException tooLarge) {
      return Long.MAX_VALUE;
    }
  }

  /** One or more items with commas between them. */
  public <T> List<T> commaList(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** A comma list in parentheses. */
  public <T> List<T> parenthesizedList(Supplier<T> item) {
    expect("(");
    List<T> items = commaList(item);
    expect(")");
    return items;
  }

  /** Consumes a pair of parentheses with all that it holds, and gives the text inside. */
  public String parenthesizedText() {
    expect("(");
    Token first = peek();
    for (int depth = 0; depth > 0 || !at(")"); ) {
      Token token = next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    String text = textFrom(first);
    expect(")");
    return text;
  }

  /** The source text from the start of a token to the end of the one consumed last. */
  public String textFrom(Token first) {
    return sql.substring(first.start(), Math.max(first.start(), previous().end()));
  }

  /** A place to come back to with {@link #rewind}. */
  public int mark() {
    return position;
  }

  public void rewind(int mark) {
    position = mark;
  }

  /** An error at the next token. The problem must not quote the statement. */
  public SyntaxException error(String problem) {
    return new SyntaxException(problem, peek().start());
  }
}
