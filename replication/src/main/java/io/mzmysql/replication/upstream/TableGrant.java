package io.mzmysql.replication.upstream;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT grant on one table.
 *
 * @param columns null for the whole table
 */
record TableGrant(String database, String table, @Nullable List<String> columns) {
  /** Reads a line of SHOW GRANTS; empty unless it grants SELECT on one table. */
  static Optional<TableGrant> parse(String line) {
    Tokens tokens = new Tokens(line, SqlMode.parse("NO_BACKSLASH_ESCAPES"), Tokens.ANY_VERSION);
    if (!tokens.accept("GRANT")) {
      return Optional.empty();
    }
    boolean wholeTable = false;
    List<String> columns = new ArrayList<>();
    while (!tokens.atEnd() && !tokens.accept("ON")) {
      if (tokens.at("SELECT", "(")) {
        tokens.next();
        columns.addAll(tokens.parenthesizedList(tokens::name));
      } else {
        Token privilege = tokens.next();
        wholeTable |= privilege.is("SELECT") || privilege.is("ALL");
      }
    }
    boolean onTable = tokens.peek().isName() && tokens.peek(1).is(".") && tokens.peek(2).isName();
    if (!onTable || (!wholeTable && columns.isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        new TableGrant(tokens.peek().text(), tokens.peek(2).text(), wholeTable ? null : columns));
  }

  boolean covers(String column) {
    return columns == null || columns.stream().anyMatch(column::equalsIgnoreCase);
  }
}
