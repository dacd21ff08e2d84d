package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.session.Variables;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.sql.expr.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Has MySQL answer a SHOW statement. A WHERE clause is never sent: it could call any function. */
record ServerShow(Session session, Request request, Relations relations) {
  /** SHOW and the given words. */
  Rows list(String what, ShowFilter filter) throws SQLException {
    return list(what, filter, row -> true);
  }

  Rows list(String what, ShowFilter filter, Predicate<Map<String, @Nullable String>> shown)
      throws SQLException {
    if (!ServerLine.of(session.context()).sharesNames()) {
      throw SqlError.unsupported(
          "SHOW %s with sources or tables that are declared in SQL".formatted(what));
    }
    Rows rows = ask(what, filter, shown);
    if (rows == null) {
      throw ServerLine.unreachable("the answer to SHOW " + what);
    }
    return rows;
  }

  /** Some rows of such a list; null while the server is away. */
  @Nullable Rows ask(String what, ShowFilter filter, Predicate<Map<String, @Nullable String>> shown)
      throws SQLException {
    String pattern = filter.pattern();
    String sql = "SHOW " + what + (pattern == null ? "" : " LIKE " + literal(pattern));
    ServerRows answer =
        ServerLine.of(session.context()).ask(connection -> ServerRows.read(connection, sql));
    if (answer == null) {
      return null;
    }
    return new ShowFilter(null, filter.condition())
        .apply(
            ServerRows.layout(answer.columns()),
            answer.about(relations).filter(shown),
            session,
            request);
  }

  /** SHOW takes only a plain string. The connection's sql_mode is empty, so backslashes escape. */
  private static String literal(String text) {
    return "'" + ColumnFacts.escaped(text) + "'";
  }

  /** A definition as MySQL prints it for this session; null if it cannot, or no longer has it. */
  @Nullable ServerRows print(String sql) {
    ServerLine server = ServerLine.of(session.context());
    try {
      return server.sharesNames() ? server.ask(connection -> printIn(connection, sql)) : null;
    } catch (SqlError goneOrDenied) {
      return null;
    }
  }

  private ServerRows printIn(Connection connection, String sql) throws SQLException {
    Variables variables = session.variables();
    set(connection, variables.value("time_zone"), variables.value("sql_mode"));
    try {
      return ServerRows.read(connection, sql);
    } finally {
      set(connection, "+00:00", "");
    }
  }

  private static void set(Connection connection, String zone, String mode) throws SQLException {
    Queries.execute(
        connection,
        "SET time_zone = %s, sql_mode = %s".formatted(Quote.text(zone), Quote.text(mode)));
  }

  Rows rows(ServerRows answer) throws SQLException {
    return ShowFilter.NONE.apply(
        ServerRows.layout(answer.columns()), answer.rows().stream(), session, request);
  }
}
