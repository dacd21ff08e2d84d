package io.mzmysql.replication.lexer;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Turns the text of a statement into tokens. */
final class Lexer {
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "<<", ">>", "&&", "||", ":=", "->");
  private static final String SYMBOLS = "()[]{},;.=<>!+-*/%&|^~:";
  private static final int VERSION_DIGITS = 5;

  private final String sql;
  private final SqlMode mode;
  private final int serverVersion;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private boolean inVersionedComment;

  Lexer(String sql, SqlMode mode, int serverVersion) {
    this.sql = sql;
    this.mode = mode;
    this.serverVersion = serverVersion;
  }

  List<Token> tokenize() {
    while (skipToToken()) {
      tokens.add(next());
    }
    if (inVersionedComment) {
      throw new SyntaxException("a comment is not closed", at);
    }
    tokens.add(token(Kind.END, "", at));
    return tokens;
  }

  /** Skips spaces and comments, and tells whether anything is left. */
  private boolean skipToToken() {
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (isSpace(c)) {
        at++;
      } else if (c == '#' || (c == '-' && charAt(at + 1) == '-' && charAt(at + 2) <= ' ')) {
        at = endOf(at, next -> next != '\n');
      } else if (c == '/' && charAt(at + 1) == '*') {
        comment();
      } else if (inVersionedComment && c == '*' && charAt(at + 1) == '/') {
        inVersionedComment = false;
        at += 2;
      } else {
        return true;
      }
    }
    return false;
  }

  private void comment() {
    boolean onlyMariaDb = mode.mariaDb() && sql.startsWith("M!", at + 2);
    if (onlyMariaDb || charAt(at + 2) == '!') {
      int body = at + (onlyMariaDb ? 4 : 3);
      int digits = endOf(body, Lexer::isDigit) - body;
      boolean sixDigits =
          digits == VERSION_DIGITS + 1 && (mode.mariaDb() || isSpace(charAt(body + digits)));
      int length = sixDigits ? digits : digits >= VERSION_DIGITS ? VERSION_DIGITS : 0;
      if (length == 0 || runs(Integer.parseInt(sql, body, body + length, 10), onlyMariaDb)) {
        inVersionedComment = true;
        at = body + length;
        return;
      }
    }
    int close = sql.indexOf("*/", at + 2);
    if (close < 0) {
      throw new SyntaxException("a comment is not closed", at);
    }
    at = close + 2;
  }

  /** MariaDB passes over what is meant for the versions of MySQL from 5.7 on. */
  private boolean runs(int version, boolean onlyMariaDb) {
    boolean foreign = mode.mariaDb() && !onlyMariaDb && version >= 50_700 && version < 100_000;
    return version <= serverVersion && !foreign;
  }

  private Token next() {
    int start = at;
    char c = sql.charAt(at);
    if (c == '`' || (c == '"' && mode.has(Flag.ANSI_QUOTES))) {
      return token(Kind.QUOTED_NAME, quoted(false), start);
    }
    if (c == '\'' || c == '"') {
      return token(Kind.STRING, quoted(!mode.has(Flag.NO_BACKSLASH_ESCAPES)), start);
    }
    if (isWordPart(c) && touches(Kind.SYMBOL) && charAt(at - 1) == '.') {
      return token(Kind.WORD, take(Lexer::isWordPart), start);
    }
    boolean afterName = touches(Kind.WORD) || touches(Kind.QUOTED_NAME);
    if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)) && !afterName)) {
      return number();
    }
    if (isWordPart(c)) {
      return charAt(at + 1) == '\'' ? prefixedLiteral() : word();
    }
    return c == '@' ? variable() : symbol();
  }

  /** Whether a token of the given kind ends right here. */
  private boolean touches(Kind kind) {
    if (tokens.isEmpty()) {
      return false;
    }
    Token last = tokens.get(tokens.size() - 1);
    return last.end() == at && last.kind() == kind;
  }

  private Token word() {
    int start = at;
    String text = take(Lexer::isWordPart);
    if (charAt(at) == '.' && isWordPart(charAt(at + 1))) {
      return token(Kind.WORD, text, start);
    }
    if (text.charAt(0) == '_') {
      Optional<CharacterSet> introduced = CharacterSet.named(text.substring(1));
      if (introduced.isPresent()) {
        return token(Kind.INTRODUCER, introduced.get().sqlName(), start);
      }
    }
    return new Token(Kind.WORD, text, asciiUpperCase(text), mode.mariaDb(), start, at);
  }

  private Token prefixedLiteral() {
    int start = at;
    return switch (sql.charAt(at)) {
      case 'n', 'N' -> {
        at++;
        yield token(Kind.INTRODUCER, "utf8mb3", start);
      }
      case 'x', 'X' -> quotedDigits(Kind.HEX, Lexer::isHexDigit);
      case 'b', 'B' -> quotedDigits(Kind.BITS, Lexer::isBit);
      default -> word();
    };
  }

  private Token quotedDigits(Kind kind, IntPredicate digit) {
    int start = at;
    at += 2;
    String digits = take(digit);
    if (charAt(at++) != '\'' || (kind == Kind.HEX && digits.length() % 2 != 0)) {
      throw new SyntaxException("a hexadecimal or bit literal is malformed", start);
    }
    return token(kind, digits, start);
  }

  private Token number() {
    int start = at;
    boolean hex = sql.startsWith("0x", at);
    if (hex || sql.startsWith("0b", at)) {
      int end = endOf(at + 2, hex ? Lexer::isHexDigit : Lexer::isBit);
      if (end > at + 2 && !isWordPart(charAt(end))) {
        at = end;
        return token(hex ? Kind.HEX : Kind.BITS, sql.substring(start + 2, end), start);
      }
    }
    int end = endOf(at, Lexer::isDigit);
    boolean point = charAt(end) == '.';
    if (point) {
      end = endOf(end + 1, Lexer::isDigit);
    }
    int exponentEnd = endOfExponent(end);
    if (exponentEnd == end && !point && isWordPart(charAt(end))) {
      return word();
    }
    at = exponentEnd;
    Kind kind = exponentEnd > end ? Kind.FLOAT : point ? Kind.DECIMAL : Kind.INTEGER;
    return token(kind, sql.substring(start, at), start);
  }

  private int endOfExponent(int from) {
    if (charAt(from) != 'e' && charAt(from) != 'E') {
      return from;
    }
    int digits = from + (charAt(from + 1) == '+' || charAt(from + 1) == '-' ? 2 : 1);
    return isDigit(charAt(digits)) ? endOf(digits, Lexer::isDigit) : from;
  }

  private Token variable() {
    int start = at++;
    boolean system = charAt(at) == '@';
    if (system) {
      at++;
    }
    String name = take(c -> isWordPart(c) || c == '.');
    char next = charAt(at);
    if ((name.isEmpty() || name.endsWith(".")) && (next == '`' || next == '\'' || next == '"')) {
      name += quoted(next != '`' && !mode.has(Flag.NO_BACKSLASH_ESCAPES));
    }
    return token(system ? Kind.SYSTEM_VARIABLE : Kind.USER_VARIABLE, name, start);
  }

  private Token symbol() {
    int start = at;
    char c = sql.charAt(at);
    if (c == '?') {
      at++;
      return token(Kind.PARAMETER, "?", start);
    }
    if (SYMBOLS.indexOf(c) < 0) {
      throw new SyntaxException("a character is not allowed here", at);
    }
    String text = String.valueOf(c);
    for (String symbol : LONG_SYMBOLS) {
      if (symbol.charAt(0) == c && sql.startsWith(symbol, at)) {
        text = symbol;
        break;
      }
    }
    at += text.length();
    return new Token(Kind.SYMBOL, text, text, mode.mariaDb(), start, at);
  }

  private String quoted(boolean escapes) {
    int start = at;
    char quote = sql.charAt(at++);
    StringBuilder text = new StringBuilder();
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      if (c == '\\' && escapes && at < sql.length()) {
        text.append(unescape(sql.charAt(at++)));
      } else if (c != quote) {
        text.append(c);
      } else if (charAt(at) == quote) {
        text.append(quote);
        at++;
      } else {
        return text.toString();
      }
    }
    throw new SyntaxException("a quote is not closed", start);
  }

  private static String unescape(char c) {
    return switch (c) {
      case '0' -> "\0";
      case 'b' -> "\b";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'Z' -> "\u001a";
      case '%', '_' -> "\\" + c;
      default -> String.valueOf(c);
    };
  }

  private Token token(Kind kind, String text, int start) {
    return new Token(kind, text, "", mode.mariaDb(), start, at);
  }

  private String take(IntPredicate test) {
    int start = at;
    at = endOf(at, test);
    return sql.substring(start, at);
  }

  private int endOf(int from, IntPredicate test) {
    int end = from;
    while (end < sql.length() && test.test(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  private char charAt(int index) {
    return index < sql.length() ? sql.charAt(index) : '\0';
  }

  /** Java would turn a dotless i into I, and so a name into a keyword. */
  private static String asciiUpperCase(String word) {
    char[] letters = word.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'a' && letters[i] <= 'z') {
        letters[i] = Character.toUpperCase(letters[i]);
      }
    }
    return new String(letters);
  }

  private static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isBit(int c) {
    return c == '0' || c == '1';
  }

  private static boolean isHexDigit(int c) {
    return c < 0x80 && Character.digit(c, 16) >= 0;
  }

  private static boolean isWordPart(int c) {
    return c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
