package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.QuerySyntax.Limit;
import org.jspecify.annotations.Nullable;

/** What follows a query's ORDER BY: its limit and its locks. */
final class EndingParser {
  private final Parser parser;
  private final Tokens tokens;

  EndingParser(Parser parser, Tokens tokens) {
    this.parser = parser;
    this.tokens = tokens;
  }

  @Nullable Limit limit() {
    if (!tokens.accept("LIMIT")) {
      return parser.mariaDb && tokens.atAny("OFFSET", "FETCH") ? offsetAndFetch() : null;
    }
    Syntax first = count();
    Limit limit =
        tokens.accept(",")
            ? new Limit(first, count())
            : new Limit(tokens.accept("OFFSET") ? count() : null, first);
    if (parser.mariaDb && tokens.at("ROWS", "EXAMINED")) {
      throw SqlError.unsupported("ROWS EXAMINED");
    }
    return limit;
  }

  private Limit offsetAndFetch() {
    Syntax offset = null;
    if (tokens.accept("OFFSET")) {
      offset = count();
      expectEither("ROW", "ROWS");
    }
    if (!tokens.accept("FETCH")) {
      return new Limit(offset, number(Long.MAX_VALUE));
    }
    expectEither("FIRST", "NEXT");
    Syntax count = tokens.atAny("ROW", "ROWS") ? number(1) : count();
    expectEither("ROW", "ROWS");
    if (tokens.at("WITH", "TIES")) {
      throw SqlError.unsupported("FETCH ... WITH TIES");
    }
    tokens.expect("ONLY");
    return new Limit(offset, count);
  }

  private void expectEither(String one, String other) {
    if (!tokens.accept(one)) {
      tokens.expect(other);
    }
  }

  private Syntax count() {
    return tokens.at(Kind.PARAMETER)
        ? parser.nextMarker()
        : new Syntax.Constant(tokens.expect(Kind.INTEGER), null);
  }

  private Syntax number(long value) {
    return new Syntax.Constant(
        new Token(Kind.INTEGER, Long.toString(value), "", parser.mariaDb, 0, 0), null);
  }

  /** A mirror has no writers to keep out, so a locking read is a plain one. */
  void skipLocking() {
    if (parser.mariaDb) {
      if (tokens.accept("FOR", "UPDATE") || tokens.accept("LOCK", "IN", "SHARE", "MODE")) {
        skipWaiting();
      }
      return;
    }
    while (tokens.accept("FOR", "UPDATE") || tokens.accept("FOR", "SHARE")) {
      if (tokens.accept("OF")) {
        tokens.commaList(parser.tables::named);
      }
      skipWaiting();
    }
    tokens.accept("LOCK", "IN", "SHARE", "MODE");
  }

  private void skipWaiting() {
    if (parser.mariaDb && tokens.accept("WAIT")) {
      tokens.expect(Kind.INTEGER);
    } else if (!tokens.accept("NOWAIT")) {
      tokens.accept("SKIP", "LOCKED");
    }
  }
}
