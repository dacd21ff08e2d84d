package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.types.MySqlType;

/** A DEFAULT clause, whose value depends on the column's type. */
interface DefaultClause {
  ColumnDefault of(MySqlType type);

  /** Reads what follows the word DEFAULT. */
  static DefaultClause read(Tokens in, Session session) {
    return session.mariaDb() ? MariaDbDefaults.read(in, session) : readAsInMySql(in, session);
  }

  static DefaultClause readAsInMySql(Tokens in, Session session) {
    if (in.accept("NULL")) {
      return type -> ColumnDefault.NULL;
    }
    if (acceptNow(in)) {
      return type -> ColumnDefault.NOW;
    }
    if (in.at("(")) {
      String expression = Expressions.read(in, session);
      return type -> new ColumnDefault.Computed(expression);
    }
    Literal literal = Literal.read(in, session);
    // An exact default matches no label that was printed with a loss. Both are read again.
    boolean exactBytes = session.printed() && literal.kind() == Token.Kind.HEX;
    return type ->
        new ColumnDefault.Constant(
            exactBytes && PrintedTable.hasDoubtfulLabels(type)
                ? 1L
                : DefaultValues.of(literal, type, session));
  }

  /** Reads CURRENT_TIMESTAMP or a synonym. MySQL requires its precision to be the column's. */
  static boolean acceptNow(Tokens in) {
    boolean found = in.acceptAny("CURRENT_TIMESTAMP", "NOW", "LOCALTIME", "LOCALTIMESTAMP");
    if (found && in.at("(")) {
      in.parenthesizedText();
    }
    return found;
  }
}
