package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.sql.Argument;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * An expression inside a command, which the query engine evaluates.
 *
 * @param word its text if it is one word or string, which needs no engine
 */
record Scalar(String sql, @Nullable String word, int firstParameter, int parameterCount) {

  /** Reads up to a comma or a closing parenthesis that is not inside the expression. */
  static Scalar parse(Tokens tokens) {
    int firstParameter = parametersBefore(tokens);
    Token first = tokens.peek();
    int depth = 0;
    do {
      Token token = tokens.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0
        || !(tokens.atEnd() || tokens.atAny(",", ")", ";") || tokens.at("UP", "TO")));
    boolean isWord =
        first.equals(tokens.previous())
            && !first.is("NULL")
            && switch (first.kind()) {
              case WORD, QUOTED_NAME, STRING, INTEGER -> true;
              default -> false;
            };
    return new Scalar(
        tokens.textFrom(first),
        isWord ? first.text() : null,
        firstParameter,
        parametersBefore(tokens) - firstParameter);
  }

  private static int parametersBefore(Tokens tokens) {
    int here = tokens.mark();
    int count = 0;
    for (tokens.rewind(0); tokens.mark() < here; ) {
      count += tokens.next().kind() == Token.Kind.PARAMETER ? 1 : 0;
    }
    return count;
  }

  Argument value(Session session, Request request) throws SQLException {
    var arguments = request.arguments().subList(firstParameter, firstParameter + parameterCount);
    // The line break ends a comment that may close the expression.
    try (Rows row =
        session.execute(session.prepare("SELECT (" + sql + "\n)"), arguments, 1, request)) {
      row.next();
      return new Argument(row.get(0), row.columns().get(0).type());
    }
  }

  /** The value as text, where a bare word stands for itself, as in {@code SET autocommit = ON}. */
  @Nullable String text(Session session, Request request) throws SQLException {
    if (word != null) {
      return word;
    }
    Argument result = value(session, request);
    Object value = result.value();
    return value == null ? null : ValueText.of(value, result.type());
  }
}
