package io.mzmysql.jdbc.command;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces JDBC's escapes in braces by the MySQL text that Connector/J sends for them. */
final class Escapes {
  private static final Map<String, String> KEYWORDS =
      Map.of(
          "D", "", "T", "", "TS", "", "FN", "", "OJ", "", "CALL", "CALL ", "ESCAPE", "ESCAPE ",
          "LIMIT", "LIMIT ");

  /** What Connector/J makes of {@code {fn CONVERT(?, SQL_type)}}. */
  private static final Map<String, String> CONVERSIONS =
      Map.of(
          "BIGINT BIT INTEGER", "0 + ?",
          "DECIMAL DOUBLE FLOAT REAL", "0.0 + ?",
          "LONGVARCHAR SMALLINT TINYINT VARCHAR", "CONCAT(?)",
          "BINARY LONGVARBINARY VARBINARY", "CAST(? AS BINARY)",
          "CHAR", "CAST(? AS CHAR)",
          "DATE", "CAST(? AS DATE)",
          "TIME", "CAST(? AS TIME)",
          "TIMESTAMP", "CAST(? AS DATETIME)");

  private final String sql;
  private final Tokens tokens;
  private final StringBuilder result = new StringBuilder();

  /** For the comma of each CONVERT that has begun, the text that ends it. */
  private final Map<Token, String> endings = new HashMap<>();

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
          if (tokens.previous().is("FN") && tokens.at("CONVERT", "(")) {
            beginConversion();
          }
        }
      } else if (endings.containsKey(token)) {
        tokens.next();
        replace(token.start(), tokens.next().end(), endings.get(token));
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

  private void beginConversion() {
    Token name = tokens.next();
    int start = tokens.mark();
    tokens.parenthesizedText();
    tokens.rewind(Math.max(start, tokens.mark() - 3));
    Token comma = tokens.next();
    String type = tokens.peek().keyword().replaceFirst("^SQL_", "");
    String form =
        CONVERSIONS.entrySet().stream()
            .filter(each -> comma.is(",") && List.of(each.getKey().split(" ")).contains(type))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElseThrow(() -> tokens.error("expected a JDBC type, such as SQL_INTEGER"));
    tokens.rewind(start);
    int value = form.indexOf('?');
    replace(name.start(), tokens.next().end(), form.substring(0, value));
    endings.put(comma, form.substring(value + 1));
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
