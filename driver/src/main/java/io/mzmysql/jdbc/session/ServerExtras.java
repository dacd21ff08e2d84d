package io.mzmysql.jdbc.session;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TimeNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a session has learned of the server's locales and optional functions. */
final class ServerExtras {
  /** No database selected, and no such routine: MySQL took the name for a stored function's. */
  private static final Set<Integer> NOT_BUILT_IN = Set.of(1046, 1305);

  private final ServerLine server;
  private final Map<String, TimeNames> locales = new ConcurrentHashMap<>();
  private final Set<String> functions = ConcurrentHashMap.newKeySet();

  ServerExtras(ServerLine server) {
    this.server = server;
  }

  /** The server's spelling of a locale's name or number, or its error for one that it lacks. */
  String locale(String typed) {
    return typed.equalsIgnoreCase(TimeNames.ENGLISH_LOCALE)
        ? TimeNames.ENGLISH_LOCALE
        : inLocale(typed, connection -> Queries.value(connection, "SELECT @@lc_time_names"));
  }

  TimeNames timeNames(String locale) {
    return locales.computeIfAbsent(locale, name -> inLocale(name, ServerExtras::readNames));
  }

  private <T> T inLocale(String locale, ServerLine.Question<T> question) {
    return server.require(
        "the locale " + Quote.shown(locale),
        connection -> {
          String value = locale.matches("\\d{1,9}") ? locale : Quote.text(locale);
          Queries.execute(connection, "SET lc_time_names = " + value);
          return question.ask(connection);
        });
  }

  /** The year 2024 starts on a Monday. */
  private static TimeNames readNames(Connection connection) throws SQLException {
    return new TimeNames(
        formatted(connection, "%M", "MONTH", 12),
        formatted(connection, "%b", "MONTH", 12),
        formatted(connection, "%W", "DAY", 7),
        formatted(connection, "%a", "DAY", 7));
  }

  private static List<String> formatted(
      Connection connection, String format, String unit, int count) throws SQLException {
    String calls =
        IntStream.range(0, count)
            .mapToObj(
                i -> "DATE_FORMAT('2024-01-01' + INTERVAL %d %s, '%s')".formatted(i, unit, format))
            .collect(Collectors.joining(", "));
    return Queries.row(connection, "SELECT " + calls);
  }

  /** While MySQL is lost, the function is taken to be there. */
  void requireFunction(String name) {
    if (functions.contains(name)) {
      return;
    }
    try {
      server.ask(connection -> Queries.value(connection, "SELECT " + name + "('')"));
      functions.add(name);
    } catch (SqlError e) {
      throw NOT_BUILT_IN.contains(e.code())
          ? new SqlError(
              1305,
              "42000",
              "FUNCTION %s does not exist. Install its component on the server.".formatted(name))
          : e;
    }
  }
}
