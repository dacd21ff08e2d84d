package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.meta.ShowCommands;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Tokens;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells statements apart. A new kind of statement is one more entry in {@link #PARSERS}. */
final class Commands {
  /** Reads the statements of one family. */
  private interface Parser {
    /** Null if the statement is not of this family. */
    @Nullable Command parse(Tokens tokens) throws SQLException;
  }

  private static final List<Parser> PARSERS =
      List.of(
          MirrorCommands::parse,
          HistoryCommands::parse,
          TransactionCommands::parse,
          ConnectionCommands::parse,
          SourceCommands::parse,
          DatabaseCommands::parse,
          DeclaredCommands::parse,
          SetCommand::parse,
          SessionCommands::parse,
          VariableCommands::parse,
          ShowCommands::parse,
          Commands::refuse);

  private Commands() {}

  static Command parse(String sql, Tokens tokens, Session session) throws SQLException {
    if (sql.isBlank()) {
      throw new SQLSyntaxErrorException("Query was empty", "42000", 1065);
    }
    if (tokens.atEnd()) {
      return Command.of((unused, request) -> {});
    }
    for (Parser parser : PARSERS) {
      tokens.rewind(0);
      Command command = parser.parse(tokens);
      if (command != null) {
        tokens.expectEnd();
        return command;
      }
    }
    return VariableCommands.of(session.prepare(sql, tokens));
  }

  /** Whatever this lets through is a query, or a syntax error for the query parser to word. */
  private static @Nullable Command refuse(Tokens tokens) throws SQLException {
    if (tokens.at("WITH")) {
      skipCommonTables(tokens);
    }
    String first = tokens.peek().keyword();

    if (tokens.atAny(
        "INSERT",
        "UPDATE",
        "DELETE",
        "REPLACE",
        "TRUNCATE",
        "LOAD",
        "IMPORT",
        "CREATE",
        "ALTER",
        "DROP",
        "RENAME",
        "GRANT",
        "REVOKE",
        "ANALYZE",
        "REPAIR",
        "INSTALL",
        "UNINSTALL")) {
      throw JdbcErrors.readOnly(first);
    }
    if (tokens.atAny(
        "SHOW",
        "LOCK",
        "UNLOCK",
        "XA",
        "HANDLER",
        "FLUSH",
        "KILL",
        "RESET",
        "PURGE",
        "CHANGE",
        "START",
        "STOP",
        "CHECK",
        "CHECKSUM",
        "HELP",
        "SHUTDOWN",
        "RESTART",
        "SIGNAL",
        "GET")) {
      throw JdbcErrors.unsupported(
          "the statement " + (first + " " + tokens.peek(1).keyword()).strip());
    }
    return null;
  }

  private static void skipCommonTables(Tokens tokens) {
    while (!tokens.atEnd() && !tokens.atAny("SELECT", "UPDATE", "DELETE")) {
      if (tokens.at("(")) {
        tokens.parenthesizedText();
      } else {
        tokens.next();
      }
    }
  }
}
