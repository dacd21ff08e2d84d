package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import java.util.LinkedHashSet;
import java.util.Set;

/** Reads names. MySQL accepted the statement, so a word that our version reserves is one too. */
final class Names {
  private static final Set<String> BEFORE_A_TABLE =
      Set.of("UPDATE", "LOW_PRIORITY", "IGNORE", "FROM", "USING", "JOIN", "STRAIGHT_JOIN");
  private static final Set<String> AFTER_A_VERB = Set.of("LOW_PRIORITY", "IGNORE", "FROM");

  private Names() {}

  /** What follows may be a table, even if another version of MySQL reserves the word. */
  private static boolean startsTable(Token token) {
    return token.is(",") || token.is("(") || BEFORE_A_TABLE.contains(token.keyword());
  }

  static boolean isName(Token token) {
    return token.kind() == Kind.WORD || token.kind() == Kind.QUOTED_NAME;
  }

  static String read(Tokens in) {
    return isName(in.peek()) ? in.next().text() : in.name();
  }

  /** Consumes tokens up to one of the keywords or the end, and gives what could name a table. */
  static Set<TableName> tablesUntil(Tokens in, Session session, String... keywords) {
    Set<TableName> tables = new LinkedHashSet<>();
    for (int depth = 0; !in.atEnd() && (depth > 0 || !in.atAny(keywords)); ) {
      Token before = in.mark() == 0 ? in.peek() : in.previous();
      Token token = in.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (isName(token) && in.at(".") && isName(in.peek(1))) {
        tables.add(session.nameCase().table(token.text(), in.peek(1).text()));
        in.next();
        in.next();
      } else if (token.isName()
          || (isName(token) && startsTable(before) && !AFTER_A_VERB.contains(token.keyword()))) {
        tables.add(session.nameCase().table(session.database(), token.text()));
      }
    }
    return tables;
  }
}
