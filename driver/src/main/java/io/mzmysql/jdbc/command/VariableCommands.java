package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The statements that work through user variables: SELECT ... INTO, PREPARE and EXECUTE. */
final class VariableCommands {
  private VariableCommands() {}

  static @Nullable Command parse(Tokens tokens) {
    if (tokens.accept("PREPARE")) {
      String name = tokens.name();
      tokens.expect("FROM");
      Scalar text = Scalar.parse(tokens);
      return Command.of((session, request) -> prepare(session, name, text.text(session, request)));
    }
    if (tokens.accept("EXECUTE")) {
      String name = tokens.name();
      List<String> using =
          tokens.accept("USING")
              ? tokens.commaList(() -> tokens.expect(Token.Kind.USER_VARIABLE).text())
              : List.of();
      return (session, request) -> execute(session, request, name, using);
    }
    if (tokens.accept("DEALLOCATE", "PREPARE") || tokens.accept("DROP", "PREPARE")) {
      String name = tokens.name();
      return Command.of(
          (session, request) ->
              known(session.namedStatements().remove(name), name, "DEALLOCATE PREPARE"));
    }
    return null;
  }

  private static void prepare(Session session, String name, @Nullable String text)
      throws SQLException {
    session.namedStatements().remove(name);
    String sql = Objects.requireNonNullElse(text, "NULL");
    session.prepare(sql);
    session.namedStatements().put(name, sql);
  }

  private static @Nullable Rows execute(
      Session session, Request request, String name, List<String> using) throws SQLException {
    PreparedQuery query =
        session.prepare(known(session.namedStatements().get(name), name, "EXECUTE"));
    if (query.parameterCount() != using.size()) {
      throw SqlError.wrongArguments("EXECUTE");
    }
    request.useArguments(
        using.stream()
            .map(
                variable ->
                    session
                        .context()
                        .userVariables()
                        .getOrDefault(variable.toLowerCase(Locale.ROOT), Literal.NULL))
            .map(value -> new Argument(value.value(), value.type()))
            .toList());
    return of(query).run(session, request);
  }

  private static String known(@Nullable String sql, String name, String statement) {
    if (sql == null) {
      throw new SqlError(
          1243,
          "HY000",
          "Unknown prepared statement handler (%s) given to %s".formatted(name, statement));
    }
    return sql;
  }

  /** A query, with or without INTO. */
  static Command of(PreparedQuery query) {
    return query.into().isEmpty()
        ? new QueryCommand(query)
        : Command.call((session, request) -> selectInto(query, session, request));
  }

  private static void selectInto(PreparedQuery query, Session session, Request request)
      throws SQLException {
    List<String> names = query.into();
    try (Rows rows = new QueryCommand(query).run(session, request)) {
      if (rows.columns().size() != names.size()) {
        throw new SqlError(
            1222, "21000", "The used SELECT statements have a different number of columns");
      }
      if (!rows.next()) {
        request.warn(
            new SQLWarning("No data - zero rows fetched, selected, or processed", "02000", 1329));
        return;
      }
      for (int i = 0; i < names.size(); i++) {
        session.setUserVariable(
            names.get(i), new Argument(rows.get(i), rows.columns().get(i).type()));
      }
      request.countRow();
      if (rows.next()) {
        throw new SqlError(1172, "42000", "Result consisted of more than one row");
      }
    }
  }
}
