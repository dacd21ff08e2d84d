package io.mzmysql.jdbc.passthrough;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mirror's own syntax. Where it can, it asks whether the text could be MySQL's, so that a
 * mistyped statement of the mirror's counts too. No method moves the cursor.
 */
final class OwnSyntax {
  /** The words that MySQL takes after CREATE, ALTER and DROP. */
  private static final Set<String> MYSQL_OBJECTS =
      StatementReader.words(
          """
          AGGREGATE ALGORITHM DATABASE DEFINER EVENT EXTERNAL FULLTEXT FUNCTION INDEX INSTANCE JSON \
          LIBRARY LOGFILE MASKING MATERIALIZED OR PREPARE PROCEDURE RESOURCE ROLE SCHEMA SERVER \
          SPATIAL SQL TABLE TABLES TABLESPACE TEMPORARY TRIGGER UNDO UNIQUE USER VIEW""");

  private static final Set<String> BEFORE_TABLE =
      StatementReader.words("FROM JOIN STRAIGHT_JOIN UPDATE TABLE , ( .");

  private OwnSyntax() {}

  /**
   * The mirror's command that starts here, if any.
   *
   * @throws SqlError if it is a statement that passthrough excludes
   */
  static @Nullable String command(Tokens tokens) {
    if (declaresSource(tokens)) {
      throw new SqlError(
          1235,
          "0A000",
          "Sources cannot be declared in SQL with passthrough=true, where DDL goes to MySQL."
              + " Use a connection without that option.");
    }
    if (tokens.at("SET") && mentions(tokens, "session_track_")) {
      throw new SqlError(
          1235,
          "0A000",
          "The session_track variables cannot be set with passthrough=true, which depends on them.");
    }
    if (tokens.at("CALL") && startsWith(tokens.peek(tokens.peek(2).is(".") ? 3 : 1), "mz_")) {
      return "a procedure named mz_";
    }
    if (tokens.at("OPTIMIZE") && hasWordAfterTables(tokens)) {
      return "OPTIMIZE TABLE with FINAL";
    }
    if (tokens.atAny("CREATE", "ALTER", "DROP")
        && !MYSQL_OBJECTS.contains(tokens.peek(1).keyword())) {
      throw tokens.error("expected a kind of object that MySQL has");
    }
    boolean own =
        tokens.at("SUBSCRIBE") || (tokens.at("SHOW") && startsWith(tokens.peek(1), "sour"));
    return own ? tokens.peek().keyword() : null;
  }

  /** The mirror's clause or system table at the cursor, if any. */
  static @Nullable String clause(Tokens tokens, String progressTable, boolean amongTables) {
    Token token = tokens.peek();
    if (tokens.at("AS", "OF")) {
      return "AS OF";
    }
    if (amongTables && token.is("FINAL") && followsTable(tokens)) {
      return "FINAL";
    }
    boolean systemTable =
        startsWith(token, "mz_internal")
            || startsWith(token, "mz_source_stat")
            || startsWith(token, "mz_table_stat")
            || startsWith(token, progressTable);
    return systemTable ? "a system table of the mirror" : null;
  }

  private static boolean declaresSource(Tokens tokens) {
    Token object = tokens.peek(1);
    if (tokens.atAny("CREATE", "ALTER", "DROP")
        && (object.is("SOURCE") || object.is("CONNECTION") || object.is("SECRET"))) {
      return true;
    }
    if (tokens.at("CREATE", "TABLE")) {
      int name = tokens.peek(2).is("IF") ? 5 : 2;
      return tokens.peek(name + (tokens.peek(name + 1).is(".") ? 3 : 1)).is("FROM");
    }
    return tokens.at("SET")
        ? mentions(tokens, "allow_experimental_")
        : (tokens.at("CREATE", "DATABASE") || tokens.at("CREATE", "SCHEMA")) && namesEngine(tokens);
  }

  /** A MySQL database has no engine, but it may be called so. */
  private static boolean namesEngine(Tokens tokens) {
    return tokens.peek(tokens.peek(2).is("IF") ? 6 : 3).is("ENGINE");
  }

  private static boolean mentions(Tokens tokens, String prefix) {
    for (int ahead = 0; !ends(tokens.peek(ahead)); ahead++) {
      Token token = tokens.peek(ahead);
      if ((token.isName() || token.kind() == Token.Kind.SYSTEM_VARIABLE)
          && token.text().toLowerCase(Locale.ROOT).contains(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** MySQL's OPTIMIZE ends with its list of tables. */
  private static boolean hasWordAfterTables(Tokens tokens) {
    for (int ahead = tokens.peek(1).isName() || tokens.peek(1).is("NO_WRITE_TO_BINLOG") ? 3 : 2;
        !ends(tokens.peek(ahead));
        ahead++) {
      if (tokens.peek(ahead).isName() && tokens.peek(ahead + 1).kind() == Token.Kind.WORD) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a table's name, perhaps with an alias, precedes. MySQL would take FINAL for an alias.
   */
  private static boolean followsTable(Tokens tokens) {
    if (!before(tokens, 1).isName()) {
      return false;
    }
    int name = before(tokens, 2).is("AS") ? 3 : before(tokens, 2).isName() ? 2 : 1;
    return BEFORE_TABLE.contains(before(tokens, name + 1).keyword());
  }

  private static Token before(Tokens tokens, int places) {
    return tokens.peek(-Math.min(places, tokens.mark()));
  }

  private static boolean ends(Token token) {
    return token.kind() == Token.Kind.END || token.is(";");
  }

  private static boolean startsWith(Token token, String prefix) {
    return token.text().regionMatches(true, 0, prefix, 0, prefix.length()) && token.isName();
  }
}
