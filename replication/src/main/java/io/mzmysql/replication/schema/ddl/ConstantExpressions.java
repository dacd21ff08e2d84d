package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonException;
import io.mzmysql.replication.types.text.CharacterSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a default in parentheses that is a constant, the only kind that TEXT, BLOB and JSON take.
 */
final class ConstantExpressions {
  private ConstantExpressions() {}

  /** The value that a column makes of a kept expression; empty unless that is a constant. */
  static Optional<Constant> value(String expression, MySqlType type, Session session) {
    // MySQL prints the expression and reads it again, and sql_mode changes how escapes come back.
    if (session.mode().has(SqlMode.Flag.NO_BACKSLASH_ESCAPES)) {
      return Optional.empty();
    }
    try {
      Tokens in = new Tokens(expression, SqlMode.NONE, Tokens.ANY_VERSION);
      Constant value = new Constant(read(in, type, session));
      return in.atEnd() ? Optional.of(value) : Optional.empty();
    } catch (SyntaxException | JsonException | NotUnderstood notConstant) {
      return Optional.empty();
    }
  }

  private static @Nullable Object read(Tokens in, MySqlType type, Session session) {
    if (in.accept("NULL")) {
      return null;
    }
    return switch (type.kind()) {
      case JSON -> json(jsonText(in, session));
      case TEXT ->
          in.atAny("JSON_ARRAY", "JSON_OBJECT")
              ? jsonText(in, session)
              : Literal.read(in, session).textIn(type.characterSet());
      case BLOB -> DefaultValues.bytes(Literal.read(in, session));
      default -> DefaultValues.of(Literal.read(in, session), type, session);
    };
  }

  private static Json json(String text) {
    Json document = Json.parse(text);
    if (!document.equals(Json.parseRoughly(text))) {
      throw new NotUnderstood("a JSON number that versions of MySQL read differently");
    }
    return document;
  }

  private static String jsonText(Tokens in, Session session) {
    if (in.accept("JSON_ARRAY", "(", ")")) {
      return "[]";
    }
    if (in.accept("JSON_OBJECT", "(", ")")) {
      return "{}";
    }
    Literal literal = Literal.read(in, session);
    if (literal.kind() != Token.Kind.STRING) {
      throw new NotUnderstood("a JSON default that is no string");
    }
    return literal.textIn(CharacterSet.UTF8MB4);
  }
}
