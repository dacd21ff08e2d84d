package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces the {@link Asked} values of some rows with MySQL's, in one query for each place. */
final class ServerValues {
  private static final int UNKNOWN_COLUMN = 1054;

  /** Past so many names, it is quicker to read all than to list them. */
  private static final int MOST_LISTED = 50;

  private final ServerLine server;
  private final Map<Asked.Place, Map<List<String>, Map<String, @Nullable String>>> found =
      new EnumMap<>(Asked.Place.class);

  private ServerValues(ServerLine server) {
    this.server = server;
  }

  /** The rows with all values in the wanted columns; the same list if none was missing. */
  static List<@Nullable Object[]> fill(
      List<@Nullable Object[]> rows,
      List<ResultColumn> columns,
      IntPredicate wanted,
      SessionContext session) {
    int[] positions = IntStream.range(0, columns.size()).filter(wanted).toArray();
    Map<Asked.Place, List<Asked>> questions = new EnumMap<>(Asked.Place.class);
    for (@Nullable Object[] row : rows) {
      for (int position : positions) {
        if (row[position] instanceof Asked asked) {
          questions.computeIfAbsent(asked.place(), place -> new ArrayList<>()).add(asked);
        }
      }
    }
    if (questions.isEmpty()) {
      return rows;
    }
    var values = new ServerValues(ServerLine.of(session));
    questions.forEach(values::fetch);
    return rows.stream().map(row -> values.filled(row, positions, columns)).toList();
  }

  private @Nullable Object[] filled(
      @Nullable Object[] row, int[] positions, List<ResultColumn> columns) {
    @Nullable Object[] filled = row.clone();
    for (int position : positions) {
      if (row[position] instanceof Asked asked) {
        var answer = found.getOrDefault(asked.place(), Map.of()).get(asked.key());
        filled[position] =
            answer == null
                ? asked.otherwise()
                : ServerRows.value(answer.get(asked.column()), columns.get(position).type());
      }
    }
    return filled;
  }

  private void fetch(Asked.Place place, List<Asked> questions) {
    List<String> keys = place.keyColumns();
    ServerRows answer = server.sharesNames() ? ask(query(place, questions)) : null;
    if (answer != null) {
      var byKey = new HashMap<List<String>, Map<String, @Nullable String>>();
      for (Map<String, @Nullable String> row : answer.rows()) {
        byKey.put(keys.stream().map(key -> String.valueOf(row.get(key))).toList(), row);
      }
      found.put(place, byKey);
    }
  }

  private @Nullable ServerRows ask(String sql) {
    try {
      return server.ask(connection -> ServerRows.read(connection, sql));
    } catch (SqlError e) {
      if (e.code() == UNKNOWN_COLUMN) {
        // Not every server has every column.
        return null;
      }
      throw e;
    }
  }

  private static String query(Asked.Place place, List<Asked> questions) {
    List<String> keys = place.keyColumns();
    var conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (int i = 0; i < Math.min(2, keys.size()); i++) {
      int part = i;
      List<String> names =
          questions.stream().map(asked -> asked.key().get(part)).distinct().toList();
      if (names.size() <= MOST_LISTED) {
        conditions.add(
            names.stream()
                .map(Quote::text)
                .collect(Collectors.joining(", ", keys.get(i) + " IN (", ")")));
      }
    }
    String columns =
        Stream.concat(keys.stream(), questions.stream().map(Asked::column).distinct())
            .collect(Collectors.joining(", "));
    return "SELECT %s FROM information_schema.%s%s".formatted(columns, place, conditions);
  }
}
