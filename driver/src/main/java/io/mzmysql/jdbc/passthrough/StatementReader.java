package io.mzmysql.jdbc.passthrough;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a statement's tokens once, without a grammar, for the marks that decide its route. */
final class StatementReader {
  private static final Set<String> QUERIES = words("SELECT WITH ( TABLE VALUES");
  private static final Set<String> CHANGES = words("INSERT UPDATE DELETE REPLACE");
  private static final Set<String> OTHERS =
      words(
          """
          ALTER ANALYZE BEGIN BINLOG CACHE CHANGE CHECK CHECKSUM CLONE COMMIT CREATE DEALLOCATE DO \
          DROP FLUSH GRANT HANDLER HELP IMPORT INSTALL KILL LOAD LOCK OPTIMIZE PREPARE PURGE RELEASE \
          RENAME REPAIR RESET RESIGNAL RESTART REVOKE ROLLBACK SAVEPOINT SHUTDOWN SIGNAL START STOP \
          TRUNCATE UNINSTALL UNLOCK XA""");

  private final Tokens tokens;
  private final String progressTable;
  private final Set<String> underscored = new HashSet<>();
  private Route route = Route.QUERY;
  private String reason = "";
  private @Nullable String ownSyntax;
  private @Nullable String lasting;
  private boolean explain;

  // Of the statement being read.
  private boolean query;
  private boolean readsRows;

  private StatementReader(Tokens tokens, String sourceName) {
    this.tokens = tokens;
    this.progressTable = sourceName + "_progress";
  }

  static Reading read(Tokens tokens, String sourceName) {
    return new StatementReader(tokens, sourceName).script();
  }

  static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  private Reading script() {
    statement(true);
    boolean onlyReads = isRead();
    while (!tokens.atEnd()) {
      statement(false);
      onlyReads &= isRead();
      explain = false;
      if (!onlyReads) {
        go(Route.PROGRAM, "it is a script that does more than read");
      }
    }
    return new Reading(
        route, reason, ownSyntax, Set.copyOf(underscored), names(), lasting, explain);
  }

  private boolean isRead() {
    return route == Route.QUERY || route == Route.MIRROR;
  }

  private void statement(boolean first) {
    while (tokens.atAny("{", "?", "=")) {
      tokens.next();
    }
    explain = tokens.atAny("EXPLAIN", "DESCRIBE", "DESC") && isExplainable(tokens.peek(1));
    if (explain) {
      tokens.next();
    }
    query = QUERIES.contains(tokens.peek().keyword());
    String command = OwnSyntax.command(tokens);
    if (command != null) {
      ownSyntax = command;
      go(Route.MIRROR, "");
    } else {
      byFirstWords(first);
    }
    readsRows = !tokens.atAny("CREATE", "ALTER", "DROP", "GRANT", "REVOKE");
    boolean pastFrom = false;
    while (!tokens.atEnd() && !tokens.at(";")) {
      pastFrom |= tokens.atAny("FROM", "UPDATE", "TABLE");
      mark(pastFrom);
      tokens.next();
    }
    while (tokens.at(";")) {
      tokens.next();
    }
  }

  private static boolean isExplainable(Token token) {
    return QUERIES.contains(token.keyword()) || CHANGES.contains(token.keyword());
  }

  private void byFirstWords(boolean first) {
    String word = tokens.peek().keyword();
    if (query) {
      go(Route.QUERY, "");
    } else if (tokens.at("BEGIN") || tokens.at("START", "TRANSACTION")) {
      go(Route.BEGIN, "");
    } else if (tokens.atAny("COMMIT", "ROLLBACK") && isLast(tokens.peek(1).is("WORK") ? 1 : 0)) {
      go(Route.END, "");
    } else if (asksForConditions()) {
      go(Route.FOLLOW_UP, "");
    } else if (tokens.atAny("SET", "USE")) {
      go(Route.SESSION, "it changes the session");
    } else if (tokens.atAny("SHOW", "EXPLAIN", "DESCRIBE", "DESC")) {
      go(Route.DESCRIPTION, "it describes the server");
    } else if (tokens.atAny("CALL", "EXECUTE")) {
      go(Route.PROGRAM, "it calls a routine");
    } else if (CHANGES.contains(word) || OTHERS.contains(word) || !first) {
      // What follows a semicolon may be any line of a routine's body.
      go(Route.MYSQL, "it writes");
    } else {
      go(Route.MIRROR, "");
    }
    if (tokens.at("CREATE", "TEMPORARY")) {
      lasting = "the connection has made a temporary table";
    } else if (tokens.at("SET", "ROLE")) {
      lasting = "the connection has set its roles";
    }
  }

  private boolean isLast(int ahead) {
    Token next = tokens.peek(ahead + 1);
    return next.kind() == Token.Kind.END || next.is(";");
  }

  private boolean asksForConditions() {
    return tokens.at("GET")
        || tokens.at("SHOW", "WARNINGS")
        || tokens.at("SHOW", "ERRORS")
        || tokens.at("SHOW", "COUNT");
  }

  private void mark(boolean pastFrom) {
    Token token = tokens.peek();
    readsRows |= token.is("SELECT");
    if (ownSyntax == null) {
      ownSyntax = OwnSyntax.clause(tokens, progressTable, pastFrom && readsRows);
    }
    if (readsRows && isUnderscored(token) && !(tokens.mark() > 0 && tokens.previous().is("AS"))) {
      underscored.add(token.text().toLowerCase(Locale.ROOT));
    }
    if (token.kind() == Token.Kind.USER_VARIABLE && route == Route.MIRROR) {
      go(Route.SESSION, "it uses MySQL's session");
    } else if (query) {
      markInRead(token);
    }
  }

  private static boolean isUnderscored(Token token) {
    return (token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME)
        && token.text().startsWith("_");
  }

  private void markInRead(Token token) {
    if (tokens.at("FOR", "UPDATE") || tokens.at("FOR", "SHARE") || tokens.at("LOCK", "IN")) {
      go(Route.MYSQL, "it locks rows");
    } else if (route != Route.MYSQL && tokens.atAny("UPDATE", "DELETE", "INTO")) {
      go(Route.MYSQL, "it writes");
    } else if (route != Route.SESSION && route != Route.MYSQL) {
      markSessionState(token);
    }
  }

  private void markSessionState(Token token) {
    if (tokens.at("ROW_COUNT", "(") || tokens.at("FOUND_ROWS", "(") || isCount(token)) {
      go(Route.FOLLOW_UP, "");
    } else if (token.kind() == Token.Kind.USER_VARIABLE
        || token.kind() == Token.Kind.SYSTEM_VARIABLE
        || tokens.at("LAST_INSERT_ID", "(")
        || tokens.at("CONNECTION_ID", "(")
        || tokens.at("SQL_CALC_FOUND_ROWS")) {
      go(Route.SESSION, "it uses MySQL's session");
    } else if (token.isName() && token.text().equalsIgnoreCase("information_schema")) {
      go(Route.DESCRIPTION, "it describes the server");
    }
  }

  private static boolean isCount(Token token) {
    return token.kind() == Token.Kind.SYSTEM_VARIABLE
        && token.text().matches("(?i)(\\w+\\.)?(warning|error)_count");
  }

  private void go(Route next, String why) {
    route = next;
    reason = why;
  }

  private Set<String> names() {
    Set<String> names = new HashSet<>();
    for (tokens.rewind(0); !underscored.isEmpty() && !tokens.atEnd(); ) {
      Token token = tokens.next();
      if (token.isName()) {
        names.add(token.text().toLowerCase(Locale.ROOT));
      }
    }
    return Set.copyOf(names);
  }
}
