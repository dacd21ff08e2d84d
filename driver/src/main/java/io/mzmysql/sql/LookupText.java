package io.mzmysql.sql;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.MySqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that ends in {@code WHERE a = 1 AND b = 2}, with a {@code ?} for each number, so that
 * lookups which differ only in their keys are parsed, bound and planned once.
 */
record LookupText(String sql, List<Argument> keys) {
  /** Any number of so many digits is a signed BIGINT. */
  private static final int MAX_DIGITS = 18;

  /** Null if the query has another form. */
  static @Nullable LookupText of(String sql, Tokens tokens) {
    if (!tokens.accept("SELECT") || !skipToWhere(tokens)) {
      return null;
    }
    var text = new StringBuilder(sql.length());
    var keys = new ArrayList<Argument>();
    int copied = 0;
    do {
      Token key = key(tokens);
      if (key == null) {
        return null;
      }
      text.append(sql, copied, key.start()).append('?');
      copied = key.end();
      keys.add(new Argument(Long.valueOf(key.text()), MySqlType.BIGINT));
    } while (tokens.accept("AND"));
    if (tokens.accept("LIMIT") && tokens.next().kind() != Kind.INTEGER) {
      return null;
    }
    tokens.accept(";");
    return tokens.atEnd()
        ? new LookupText(text.append(sql, copied, sql.length()).toString(), keys)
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

  /** Reads {@code column = number}. */
  private static @Nullable Token key(Tokens tokens) {
    do {
      if (!tokens.next().isName()) {
        return null;
      }
    } while (tokens.accept("."));
    boolean number =
        tokens.accept("=")
            && tokens.at(Kind.INTEGER)
            && tokens.peek().text().length() <= MAX_DIGITS;
    return number ? tokens.next() : null;
  }
}
