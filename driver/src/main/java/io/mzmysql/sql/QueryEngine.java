package io.mzmysql.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.Parser;
import java.util.List;
import java.util.function.Supplier;

/** Prepares the queries of one mirror. It serves all of its connections, from any thread. */
public final class QueryEngine {
  /** The cache holds about this many characters, each statement counting as at least a page. */
  private static final int CACHED_CHARACTERS = 1 << 20;

  private static final int LEAST_WEIGHT = 1 << 10;

  /**
   * What decides the meaning of queries, besides their sessions.
   *
   * @param serverVersion as in a versioned comment: 80402 for 8.4.2
   * @param queryWithFinal false if FINAL applies only where a query says so
   * @param workBytes the heap that one sort or grouping may use before it goes on through files
   */
  public record Options(
      int serverVersion,
      boolean mariaDb,
      NameCase nameCase,
      boolean queryWithFinal,
      List<VirtualTables> virtualTables,
      long workBytes) {}

  private record Text(String sql, SqlMode mode) {}

  final Options options;
  private final SeenTexts seen = new SeenTexts();
  private final Cache<Text, PreparedQuery> prepared =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_CHARACTERS)
          .<Text, PreparedQuery>weigher((text, query) -> Math.max(LEAST_WEIGHT, text.sql.length()))
          .build();

  public QueryEngine(Options options) {
    this.options = options;
  }

  /**
   * Parses a query, or EXPLAIN and a query. Its names are resolved when it is run.
   *
   * @param tokens those of the text, at any position
   * @throws SqlError if it is malformed, past a limit or refused
   */
  public PreparedQuery prepare(String sql, Tokens tokens) {
    tokens.rewind(0);
    LookupText lookup = LookupText.of(sql, tokens);
    if (lookup == null) {
      return cached(new Text(sql, tokens.mode()), () -> tokens);
    }
    try {
      return prepare(lookup.sql(), tokens.mode()).with(lookup.keys());
    } catch (SqlError e) {
      // The error has to quote the text as it was written.
      return cached(new Text(sql, tokens.mode()), () -> tokens);
    }
  }

  PreparedQuery prepare(String sql, SqlMode mode) {
    return cached(new Text(sql, mode), () -> new Tokens(sql, mode, options.serverVersion));
  }

  private PreparedQuery cached(Text text, Supplier<Tokens> tokens) {
    PreparedQuery query = prepared.getIfPresent(text);
    if (query == null) {
      query = new PreparedQuery(this, Parser.statement(text.sql, tokens, options.serverVersion));
      // Texts that come once would push others out, and burden the collector with their plans.
      if (seen.again(text.sql)) {
        prepared.put(text, query);
      }
    }
    return query;
  }
}
