package io.mzmysql.jdbc.passthrough;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.mzmysql.jdbc.command.Script;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;

/** The readings of recent statements, shared by the connections of a mirror. */
final class Readings {
  private static final int CACHED_STATEMENTS = 1 << 10;
  private static final int LONGEST_CACHED = 1 << 13;

  private record Text(String sql, SqlMode mode) {}

  private final Cache<Text, Reading> cache =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(CACHED_STATEMENTS).build();

  Reading of(String sql, Session session, String sourceName) throws SQLException {
    var text = new Text(sql, session.context().settings().sqlMode());
    Reading reading = cache.getIfPresent(text);
    if (reading == null) {
      reading = read(sql, session, sourceName);
      if (sql.length() <= LONGEST_CACHED) {
        cache.put(text, reading);
      }
    }
    return reading;
  }

  private static Reading read(String sql, Session session, String sourceName) throws SQLException {
    try {
      return StatementReader.read(session.tokens(sql), sourceName);
    } catch (SyntaxException e) {
      throw Script.syntaxError(e, sql);
    } catch (SqlError e) {
      throw JdbcErrors.checked(e);
    }
  }
}
