package io.mzmysql.jdbc.meta;

import static java.util.stream.Collectors.joining;

import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.LikePattern;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The LIKE or WHERE clause of a SHOW statement.
 *
 * @param pattern what the first column must be like
 * @param condition the text after WHERE
 */
record ShowFilter(@Nullable String pattern, @Nullable String condition) {
  static final ShowFilter NONE = new ShowFilter(null, null);

  static ShowFilter parse(Tokens in) {
    if (in.accept("LIKE")) {
      return new ShowFilter(in.string(), null);
    }
    if (!in.accept("WHERE")) {
      return NONE;
    }
    Token first = in.next();
    while (!in.atEnd() && !in.at(";")) {
      in.next();
    }
    return new ShowFilter(null, in.textFrom(first));
  }

  /** The label of the first column, in those statements that repeat the pattern there. */
  String label(String plain) {
    return pattern == null ? plain : plain + " (" + pattern + ")";
  }

  <R> Rows apply(Layout<R> layout, Stream<R> subjects, Session session, Request request)
      throws SQLException {
    List<ResultColumn> columns = layout.columns();
    List<@Nullable Object[]> rows = layout.rows(subjects, session.context());
    if (pattern != null) {
      LikePattern like = new LikePattern(pattern, "\\", columns.get(0).type().collation());
      rows = rows.stream().filter(row -> like.matches(String.valueOf(row[0]))).toList();
    }
    return new ListRows(columns, condition == null ? rows : where(columns, rows, session, request));
  }

  private static String parameter(MySqlType type) {
    return type.isText()
        ? "CONVERT(? USING %s) COLLATE %s".formatted(type.characterSet(), type.collation())
        : "?";
  }

  /** Has the query engine test each row, given as parameters with the columns' types. */
  private List<@Nullable Object[]> where(
      List<ResultColumn> columns, List<@Nullable Object[]> rows, Session session, Request request)
      throws SQLException {
    String row =
        columns.stream()
            .map(column -> parameter(column.type()) + " AS " + Quote.name(column.label()))
            .collect(joining(", "));
    PreparedQuery test =
        session.prepare("SELECT 1 FROM (SELECT " + row + ") AS shown WHERE " + condition);
    List<@Nullable Object[]> kept = new ArrayList<>();
    for (@Nullable Object[] values : rows) {
      List<Argument> arguments = new ArrayList<>();
      for (int i = 0; i < values.length; i++) {
        arguments.add(new Argument(values[i], columns.get(i).type()));
      }
      arguments.addAll(request.arguments());
      try (Rows found = session.execute(test, arguments, 1, request)) {
        if (found.next()) {
          kept.add(values);
        }
      }
    }
    return kept;
  }
}
