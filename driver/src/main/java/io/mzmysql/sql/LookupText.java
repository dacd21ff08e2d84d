package io.mzmysql.sql;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query whose last condition is like {@code WHERE a = 1 AND b = 'x'}, with a {@code ?} for each
 * value, so that lookups which differ only in their keys are parsed, bound and planned once. The
 * comments before and after it, in which tracers put a new id each time, are left out.
 */
record LookupText(String sql, List<Object> keys) {
  /** Any number of so many digits is a signed BIGINT. */
  private static final int MAX_DIGITS = 18;

  private static final Set<String> PLAIN_ENDING = Set.of("BY", "ASC", "DESC", "LIMIT", ",", ".");

  /** Null if the query has another form. */
  static @Nullable LookupText of(String sql, Tokens tokens) {
    int copied = tokens.peek().start();
    if (!tokens.accept("SELECT") || !skipToWhere(tokens)) {
      return null;
    }
    var text = new StringBuilder(sql.length());
    var keys = new ArrayList<Object>();
    do {
      if (!skipColumn(tokens)) {
        return null;
      }
      if (!tokens.accept("IS", "NULL") && !tokens.accept("IS", "NOT", "NULL")) {
        Token key = key(tokens);
        if (key == null) {
          return null;
        }
        text.append(sql, copied, key.start()).append('?');
        copied = key.end();
        keys.add(key.kind() == Kind.STRING ? key.text() : Long.valueOf(key.text()));
      }
    } while (tokens.accept("AND"));
    return endsPlainly(tokens)
        ? new LookupText(text.append(sql, copied, tokens.previous().end()).toString(), keys)
        : null;
  }

  private static boolean skipToWhere(Tokens tokens) {
    while (!tokens.atEnd() && !tokens.at(Kind.PARAMETER)) {
      if (tokens.next().is("WHERE")) {
        return true;
      }
    }
    return false;
  }

  /** Whether no more than an order by columns and a limit follow. */
  private static boolean endsPlainly(Tokens tokens) {
    if (tokens.acceptAny("ORDER", "LIMIT")) {
      while (tokens.peek().isName()
          || tokens.at(Kind.INTEGER)
          || PLAIN_ENDING.contains(tokens.peek().keyword())) {
        tokens.next();
      }
    }
    tokens.accept(";");
    return tokens.atEnd();
  }

  private static boolean skipColumn(Tokens tokens) {
    do {
      if (!tokens.next().isName()) {
        return false;
      }
    } while (tokens.accept("."));
    return true;
  }

  /** Reads {@code = value}. */
  private static @Nullable Token key(Tokens tokens) {
    boolean value =
        tokens.accept("=")
            && (tokens.at(Kind.STRING)
                || (tokens.at(Kind.INTEGER) && tokens.peek().text().length() <= MAX_DIGITS));
    return value ? tokens.next() : null;
  }
}
