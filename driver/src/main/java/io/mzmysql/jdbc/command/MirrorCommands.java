package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.HistoryControl;
import io.mzmysql.jdbc.session.MirrorControl;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.NamePattern;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The mirror's own statements: its procedures, and OPTIMIZE TABLE. */
final class MirrorCommands {
  private MirrorCommands() {}

  static @Nullable Command parse(Tokens tokens) throws SQLException {
    if (tokens.accept("CALL")) {
      return call(tokens);
    }
    return tokens.accept("OPTIMIZE") ? optimize(tokens) : null;
  }

  private static Command call(Tokens tokens) throws SQLException {
    String procedure = Name.parse(tokens).name();
    List<Scalar> arguments =
        !tokens.at("(") || tokens.accept("(", ")")
            ? List.of()
            : tokens.parenthesizedList(() -> Scalar.parse(tokens));
    switch (procedure.toLowerCase(Locale.ROOT)) {
      case "mz_sync" -> {
        requireCount(procedure, arguments, 0);
        return Command.call(MirrorControl::sync);
      }
      case "mz_wait_for_gtid" -> {
        requireCount(procedure, arguments, 1);
        return Command.call(
            (session, request) ->
                MirrorControl.waitForGtid(session, text(arguments, session, request), request));
      }
      case "mz_reload" -> {
        requireCount(procedure, arguments, 1);
        return Command.call(
            (session, request) ->
                MirrorControl.reload(
                    session, table(text(arguments, session, request), session), request));
      }
      case "mz_verify" -> {
        requireCount(procedure, arguments, Math.min(1, arguments.size()));
        return (session, request) -> {
          TableName name =
              arguments.isEmpty() ? null : table(text(arguments, session, request), session);
          return HistoryCommands.verifyRows(HistoryControl.verify(session, name, request));
        };
      }
      default ->
          throw JdbcErrors.unsupported(
              "the procedure %s. It has mz_sync, mz_wait_for_gtid, mz_reload and mz_verify"
                  .formatted(procedure));
    }
  }

  private static void requireCount(String procedure, List<Scalar> arguments, int count)
      throws SQLException {
    if (arguments.size() != count) {
      throw new SQLSyntaxErrorException(
          "Incorrect number of arguments for PROCEDURE %s; expected %d, got %d"
              .formatted(procedure, count, arguments.size()),
          "42000",
          1318);
    }
  }

  private static String text(List<Scalar> arguments, Session session, Request request)
      throws SQLException {
    String text = arguments.get(0).text(session, request);
    if (text == null) {
      throw new SQLDataException("The argument must not be NULL.", "22004", 1210);
    }
    return text;
  }

  private static TableName table(String text, Session session) throws SQLException {
    String problem = "Name one table, as 'table' or 'db.table'.";
    List<NamePattern> names;
    try {
      names = NamePattern.parseList(text, 2);
    } catch (IllegalArgumentException e) {
      throw new SQLSyntaxErrorException(problem, "42000", 1103, e);
    }
    if (names.size() != 1) {
      throw new SQLSyntaxErrorException(problem, "42000", 1103);
    }
    List<String> parts = names.get(0).parts();
    return session.tableName(parts.size() == 2 ? parts.get(0) : null, parts.get(parts.size() - 1));
  }

  private static Command optimize(Tokens tokens) throws SQLException {
    tokens.acceptAny("NO_WRITE_TO_BINLOG", "LOCAL");
    if (!tokens.accept("TABLES")) {
      tokens.expect("TABLE");
    }
    List<Name> names = tokens.commaList(() -> Name.parse(tokens));
    if (!tokens.accept("FINAL")) {
      throw JdbcErrors.unsupported("MySQL's OPTIMIZE TABLE. Add FINAL to merge the mirror's copy");
    }
    boolean cleanup = tokens.accept("CLEANUP");
    return Command.call(
        (session, request) -> {
          for (Name name : names) {
            MirrorControl.optimize(session, name.table(session), cleanup, request);
          }
        });
  }
}
