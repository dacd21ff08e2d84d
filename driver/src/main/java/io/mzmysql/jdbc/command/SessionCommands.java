package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.ResultColumn;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** USE, DO, and the SHOW statements about the session. */
final class SessionCommands {
  private static final MySqlType TEXT = MySqlType.varchar(512, Collation.UTF8MB3_GENERAL_CI);
  private static final List<ResultColumn> CONDITION_COLUMNS =
      List.of(
          ListRows.column("Level", TEXT),
          ListRows.column("Code", MySqlType.INT.withUnsigned(true)),
          ListRows.column("Message", TEXT));

  private SessionCommands() {}

  static @Nullable Command parse(Tokens tokens) {
    if (tokens.accept("USE")) {
      String database = tokens.name();
      return Command.of((session, request) -> session.use(database, request));
    }
    if (tokens.accept("DO")) {
      List<Scalar> scalars = tokens.commaList(() -> Scalar.parse(tokens));
      return Command.of(
          (session, request) -> {
            for (Scalar scalar : scalars) {
              scalar.value(session, request);
            }
          });
    }
    return tokens.accept("SHOW") ? show(tokens) : null;
  }

  private static @Nullable Command show(Tokens tokens) {
    if (tokens.acceptAny("WARNINGS", "ERRORS")) {
      boolean all = tokens.previous().is("WARNINGS");
      long limit = tokens.accept("LIMIT") ? tokens.integer() : Long.MAX_VALUE;
      return (session, request) -> conditions(session, all, limit);
    }
    boolean global = tokens.accept("GLOBAL");
    if (!global) {
      tokens.acceptAny("SESSION", "LOCAL");
    }
    return tokens.accept("VARIABLES") ? variables(tokens, global) : null;
  }

  private static Rows conditions(Session session, boolean all, long limit) {
    List<@Nullable Object[]> rows =
        session.diagnostics().keep().stream()
            .filter(condition -> all || !(condition instanceof SQLWarning))
            .limit(limit)
            .map(SessionCommands::row)
            .toList();
    return new ListRows(CONDITION_COLUMNS, rows);
  }

  private static @Nullable Object[] row(SQLException condition) {
    return new @Nullable Object[] {
      condition instanceof SQLWarning ? "Warning" : "Error",
      (long) condition.getErrorCode(),
      condition.getMessage()
    };
  }

  private static Command variables(Tokens tokens, boolean global) {
    String filter = filter(tokens);
    return (session, request) -> {
      var rows = new StringJoiner(", ");
      String row =
          session.context().settings().dialect().isMariaDb()
              ? "(CAST(%s AS CHAR), CAST(%s AS CHAR))"
              : "ROW(%s, %s)";
      session
          .variables()
          .all(global)
          .forEach((name, value) -> rows.add(row.formatted(Quote.text(name), Quote.text(value))));
      String sql =
          "WITH v (Variable_name, Value) AS (VALUES %s) SELECT * FROM v %s".formatted(rows, filter);
      return new QueryCommand(session.prepare(sql)).run(session, request);
    };
  }

  private static String filter(Tokens tokens) {
    if (!tokens.atAny("LIKE", "WHERE")) {
      return "";
    }
    Token first = tokens.next();
    Scalar.parse(tokens);
    return (first.is("LIKE") ? "WHERE Variable_name " : "") + tokens.textFrom(first);
  }
}
