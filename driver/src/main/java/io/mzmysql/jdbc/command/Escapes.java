package io.mzmysql.jdbc.command;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** Replaces JDBC's escapes in braces by the MySQL text that Connector/J sends for them. */
final class Escapes {
  private static final Map<String, String> KEYWORDS =
      Map.of(
          "D", "", "T", "", "TS", "", "FN", "", "OJ", "", "CALL", "CALL ", "ESCAPE", "ESCAPE ",
          "LIMIT", "LIMIT ");

  private final String sql;
  private final Tokens tokens;
  private final StringBuilder result = new StringBuilder();
  private int copied;

  private Escapes(String sql, Tokens tokens) {
    this.sql = sql;
    this.tokens = tokens;
  }

  static String translate(String sql, Tokens tokens) {
    return new Escapes(sql, tokens).translate();
  }

  private String translate() {
    Deque<Boolean> openedEscape = new ArrayDeque<>();
    while (!tokens.atEnd()) {
      Token token = tokens.next();
      if (token.is("{")) {
        String keyword = KEYWORDS.get(tokens.peek().keyword());
        openedEscape.push(keyword != null);
        if (keyword != null) {
          tokens.next();
          replace(token.start(), tokens.peek().start(), separated(token.start()) + keyword);
        }
      } else if (token.is("}") && !openedEscape.isEmpty() && openedEscape.pop()) {
        replace(token.start(), token.end(), "");
      } else if (!openedEscape.isEmpty() && isIntervalUnit(token)) {
        replace(token.start(), token.start() + "SQL_TSI_".length(), "");
      }
    }
    if (!openedEscape.isEmpty()) {
      throw tokens.error("a brace is not closed");
    }
    return result.append(sql, copied, sql.length()).toString();
  }

  /** A space, if the escape would otherwise run into the word before it. */
  private String separated(int start) {
    return start > 0 && Character.isJavaIdentifierPart(sql.charAt(start - 1)) ? " " : "";
  }

  private static boolean isIntervalUnit(Token token) {
    return token.keyword().startsWith("SQL_TSI_");
  }

  private void replace(int start, int end, String text) {
    result.append(sql, copied, start).append(text);
    copied = end;
  }
}
