package io.mzmysql.jdbc.meta;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ViewDefinition;
import java.util.ArrayList;
import java.util.List;

/** The text of SHOW CREATE VIEW in the view's own database. */
final class ViewText {
  private ViewText() {}

  /**
   * MySQL leaves the database out of the view's name, and out of all others if the view reads no
   * other database. The statement that we hold has it everywhere.
   */
  static String withoutOwnDatabase(ViewDefinition view) {
    String statement = view.createStatement();
    Tokens in = new Tokens(statement, SqlMode.NONE, Tokens.ANY_VERSION);
    List<Token> qualifiers = new ArrayList<>();
    boolean onlyOwn = true;
    for (Token before = in.next(); !in.atEnd(); before = in.next()) {
      if (in.at(Token.Kind.QUOTED_NAME) && in.peek(1).is(".") && !before.is(".")) {
        if (in.peek().text().equals(view.name().database())) {
          qualifiers.add(in.peek());
        } else if (before.is("FROM") || before.is("JOIN") || in.peek(3).is(".")) {
          onlyOwn = false;
        }
      }
    }
    StringBuilder text = new StringBuilder(statement);
    for (int i = onlyOwn ? qualifiers.size() - 1 : 0; i >= 0; i--) {
      text.delete(qualifiers.get(i).start(), qualifiers.get(i).end() + 1);
    }
    return text.toString();
  }
}
