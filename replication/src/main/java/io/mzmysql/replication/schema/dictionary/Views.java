package io.mzmysql.replication.schema.dictionary;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a view. One that the account may not see the query of carries the error. */
final class Views {
  private static final String PROPERTIES =
      "check_option, is_updatable, definer, security_type, character_set_client, collation_connection";

  /** "EXPLAIN/SHOW can not be issued; lacking privileges for underlying table". */
  private static final int UNDERLYING_TABLE_DENIED = 1345;

  private Views() {}

  static @Nullable ViewDefinition read(Connection connection, ServerFacts server, TableName name)
      throws SQLException {
    List<List<String>> rows = Dictionary.about(connection, name, "views", PROPERTIES, "");
    if (rows.isEmpty()) {
      return null;
    }
    List<String> row = rows.get(0);
    String statement = "";
    String error = null;
    try {
      statement = Queries.row(connection, "SHOW CREATE VIEW " + name.sql()).get(1);
    } catch (SQLException e) {
      if (Dictionary.isGone(e)) {
        return null;
      }
      if (e.getErrorCode() != Dictionary.ACCESS_DENIED
          && e.getErrorCode() != UNDERLYING_TABLE_DENIED) {
        throw e;
      }
      error =
          "The account %s may not see the query of the view %s. Run GRANT SELECT, SHOW VIEW ON %s to it, and grant it SELECT on the tables that the view reads."
              .formatted(server.account(), name, name.sql());
    }
    return new ViewDefinition(
        name,
        statement.isEmpty() ? "" : select(statement),
        new GrantedColumns(connection, server, name).columns(),
        Dictionary.collation(row.get(5)),
        statement,
        new ViewDefinition.Properties(
            row.get(0), row.get(1).equals("YES"), row.get(2), row.get(3), row.get(4)),
        error);
  }

  private static String select(String statement) {
    Tokens in = new Tokens(statement, SqlMode.NONE, Tokens.ANY_VERSION);
    while (!in.accept("AS")) {
      in.next();
    }
    Token first = in.peek();
    while (!in.atEnd() && !in.at("WITH", "CASCADED", "CHECK") && !in.at("WITH", "LOCAL", "CHECK")) {
      in.next();
    }
    return in.textFrom(first);
  }
}
