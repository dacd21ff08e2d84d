package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.json.JsonArguments;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.TypeSyntax;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds JSON_VALUE. */
final class JsonValue {
  private static final String NAME = "json_value";
  private static final Collation COLLATION = Collation.named("utf8mb4_0900_bin").orElseThrow();
  private static final MySqlType DEFAULT_TYPE = MySqlType.varchar(512, COLLATION);

  private JsonValue() {}

  static Expression bind(Syntax.JsonValue syntax, ExpressionBinder binder) {
    MariaDb.refuse("JSON_VALUE with RETURNING, ON EMPTY or ON ERROR", binder.settings());
    if (!(binder.bind(syntax.path()) instanceof Literal literal
        && literal.value() instanceof String path)) {
      throw new SqlError(
          1064,
          "42000",
          "You have an error in your SQL syntax; JSON_VALUE takes a string literal as its path");
    }
    Settings settings = binder.settings();
    TypeSyntax returning = syntax.returning();
    MySqlType type = returning == null ? DEFAULT_TYPE : type(returning, settings);
    UnaryOperator<Expression> toValue =
        value -> Assignment.strict(value, Column.of(NAME, Literal.of(null, type)));
    var field =
        new JsonField(
            NAME,
            JsonArguments.path(path),
            type,
            false,
            JsonField.Recovery.of(syntax.onEmpty(), binder, toValue),
            JsonField.Recovery.of(syntax.onError(), binder, toValue));
    Expression document = binder.bind(syntax.document());
    // Text is parsed here, because ON ERROR covers text that is not JSON.
    Expression operand =
        document.type().isText() ? document : JsonArguments.document(document, 0, NAME, settings);
    return new Arguments(
            NAME + List.of(path, syntax.onEmpty(), syntax.onError()), List.of(operand), settings)
        .nullable()
        .returns(type, v -> read(field, v.value(0), v.frame(), settings));
  }

  private static @Nullable Object read(
      JsonField field, Object document, Frame frame, Settings settings) {
    Json json;
    try {
      json =
          document instanceof String text
              ? JsonArguments.parse(text, 0, NAME, settings)
              : (Json) document;
    } catch (SqlError error) {
      return field.onError().from(error, frame);
    }
    return field.read(json, frame);
  }

  private static MySqlType type(TypeSyntax syntax, Settings settings) {
    MySqlType type = CallBinder.cast(Literal.NULL, syntax, settings).type();
    if (!type.isText() && !type.isBinary()) {
      return type;
    }
    Collation collation =
        type.isText() && syntax.characterSet() == null && syntax.collation() == null
            ? COLLATION
            : type.collation();
    return Types.string(syntax.length() < 0 ? MySqlType.LONG_BYTES : syntax.length(), collation);
  }
}
