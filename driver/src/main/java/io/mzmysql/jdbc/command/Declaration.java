package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import java.sql.SQLException;
import java.sql.SQLWarning;

/** A statement that changes what is declared, and the clauses that such statements share. */
@FunctionalInterface
interface Declaration {
  /** Resolves the statement's names and values in a session. */
  Editor.Change bind(Session session, Request request) throws SQLException;

  default Command command() {
    return command(false);
  }

  /** The statement, which gives a warning if it has named a cluster. */
  default Command command(boolean cluster) {
    return Command.of(
        (session, request) -> {
          if (cluster) {
            request.warn(
                new SQLWarning(
                    "There is no cluster: the mirror runs in this process.", "01000", 1105));
          }
          session.declaring().declare(bind(session, request), request);
        });
  }

  /** Reads IN CLUSTER or ON CLUSTER, and says whether it was there. */
  static boolean cluster(Tokens tokens) {
    boolean found = tokens.accept("IN", "CLUSTER") || tokens.accept("ON", "CLUSTER");
    if (found) {
      tokens.nameOrString();
    }
    return found;
  }

  static boolean ifNotExists(Tokens tokens) {
    return tokens.accept("IF", "NOT", "EXISTS");
  }

  static boolean ifExists(Tokens tokens) {
    return tokens.accept("IF", "EXISTS");
  }

  /** A string, word or whole number, after an optional equals sign. */
  static String value(Tokens tokens) {
    tokens.accept("=");
    String sign = tokens.accept("-") ? "-" : "";
    return sign
        + (tokens.at(Token.Kind.INTEGER)
            ? tokens.next().text()
            : tokens.at(Token.Kind.STRING) ? tokens.string() : tokens.nameOrString());
  }
}
