package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.types.MySqlType;

/** Reads MariaDB's DEFAULT clauses: an expression needs no parentheses, and any type takes any. */
final class MariaDbDefaults {
  /** What can follow a default in SHOW CREATE TABLE. */
  private static final String[] PRINTED_NEXT = {
    ",", ")", "ON", "AUTO_INCREMENT", "WITHOUT", "INVISIBLE", "COMMENT", "CHECK"
  };

  private MariaDbDefaults() {}

  static DefaultClause read(Tokens in, Session session) {
    int start = in.mark();
    Token first = in.peek();
    if (DefaultClause.acceptNow(in) && ends(in, session)) {
      return now(in.textFrom(first));
    }
    in.rewind(start);
    if (in.atAny("(", "NULL")) {
      return DefaultClause.readAsInMySql(in, session);
    }
    if (atLiteral(in)) {
      DefaultClause literal = DefaultClause.readAsInMySql(in, session);
      if (ends(in, session)) {
        ColumnDefault computed = computed(in.textFrom(first), session);
        return type -> CreateTableText.isLong(type) ? computed : literal.of(type);
      }
    }
    in.rewind(start);
    skipExpression(in, session);
    ColumnDefault computed = computed(in.textFrom(first), session);
    return type -> computed;
  }

  private static boolean atLiteral(Tokens in) {
    if (in.atAny("-", "+")) {
      return !Names.isName(in.peek(1)) && !in.peek(1).is("(");
    }
    return !Names.isName(in.peek())
        || in.atAny("TRUE", "FALSE")
        || in.peek(1).kind() == Token.Kind.STRING;
  }

  private static boolean ends(Tokens in, Session session) {
    return !session.fromDictionary() || in.atAny(PRINTED_NEXT);
  }

  private static void skipExpression(Tokens in, Session session) {
    if (in.accept("NEXT", "VALUE", "FOR") || in.accept("PREVIOUS", "VALUE", "FOR")) {
      session.tableName(in);
      return;
    }
    do {
      if (!in.at("(")) {
        in.next();
      }
      if (in.at("(")) {
        in.parenthesizedText();
      }
    } while (!ends(in, session));
  }

  /** With another precision than the column's, or in another type, it is just an expression. */
  private static DefaultClause now(String text) {
    String precision = text.replaceAll("\\D", "");
    return type ->
        type.hasDate()
                && type.kind() != MySqlType.Kind.DATE
                && (precision.isEmpty() || precision.equals(Integer.toString(type.scale())))
            ? ColumnDefault.NOW
            : new ColumnDefault.Computed(text);
  }

  private static ColumnDefault computed(String text, Session session) {
    return new ColumnDefault.Computed(Expressions.read(session.tokens("(" + text + ")"), session));
  }
}
