package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.Syntax.Fallback;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes one SQL value out of a document, for a column of JSON_TABLE or for JSON_VALUE.
 *
 * @param inTable whether it is a column; the two differ in what they accept
 * @param onEmpty gives the value, or throws the error, when the path matches nothing
 * @param onError the same, when the match cannot be converted
 */
record JsonField(
    String name,
    JsonPath path,
    MySqlType type,
    boolean inTable,
    Recovery onEmpty,
    Recovery onError) {
  private static final MySqlType TEXT = MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_BIN);
  private static final Pattern INTEGER = Pattern.compile("\\s*[-+]?\\d+");
  private static final Pattern TOO_MANY_HOURS =
      Pattern.compile("-?(\\d{8,11}|(839|8[4-9]\\d|9\\d\\d|\\d{4,}):.*)");
  private static final Pattern HAS_TIME = Pattern.compile(".*(\\d[ T]\\d.*|\\d{12}.*)");

  /** What ON EMPTY or ON ERROR does. */
  @FunctionalInterface
  interface Recovery {
    @Nullable Object from(SqlError error, Frame frame);

    /** The function is asked only for DEFAULT, and makes its value of the literal. */
    static Recovery of(
        Fallback fallback, ExpressionBinder binder, UnaryOperator<Expression> toValue) {
      Syntax given = fallback.value();
      Expression value = given == null ? Literal.NULL : toValue.apply(binder.bind(given));
      return (error, frame) -> {
        if (fallback.fails()) {
          throw error;
        }
        return value.evaluate(frame);
      };
    }
  }

  @Nullable Object read(Json document, Frame frame) {
    List<Json> found = path.find(document);
    if (found.isEmpty()) {
      return onEmpty.from(missing(), frame);
    }
    if (found.size() > 1 && !inTable) {
      return onError.from(
          new SqlError(
              3967,
              "22034",
              "More than one value was found by 'json_value' on the specified path."),
          frame);
    }
    try {
      return convert(
          found.size() > 1 ? new Json.Array(found) : found.get(0), type, name, inTable, frame);
    } catch (SqlError error) {
      return onError.from(error, frame);
    }
  }

  static @Nullable Object convert(
      Json json, MySqlType type, String name, boolean inTable, Frame frame) {
    if (json instanceof Json.Null || type.kind() == Kind.JSON) {
      return json instanceof Json.Null ? null : json;
    }
    boolean string = type.isText() || type.isBinary();
    if ((json instanceof Json.Array || json instanceof Json.Members) && (inTable || !string)) {
      throw new SqlError(
          3666, "2203F", "Can't store an array or an object in the scalar column '" + name + "'");
    }
    if (type.isNumeric() && !(json instanceof Json.Text)) {
      Literal scalar = Converters.scalar(json);
      Object number = scalar.value();
      if (number != null && scalar.type().isNumeric()) {
        Object rounded =
            type.isInteger() && number instanceof Double real ? Math.rint(real) : number;
        return new Assignment(scalar.type(), type, name).apply(rounded, frame);
      }
    }
    String text = json.unquoted();
    if (!readsAs(text, json, type, inTable)) {
      throw new SqlError(
          3156,
          "22018",
          "Invalid JSON value for CAST to %s from column %s".formatted(type.name(), name));
    }
    return new Assignment(TEXT, type, name)
        .apply(type.isFloatingPoint() && text.isEmpty() ? "0" : text, frame);
  }

  /** The rules on text that are stricter than those of an INSERT. */
  private static boolean readsAs(String text, Json json, MySqlType type, boolean inTable) {
    if (type.isInteger()) {
      return INTEGER.matcher(text).matches();
    } else if (type.isFloatingPoint()) {
      return !text.endsWith(" ");
    } else if (inTable) {
      // Past TIME's range, a number would be cut to the largest time.
      return type.kind() != Kind.TIME || !TOO_MANY_HOURS.matcher(text).matches();
    }
    boolean quoted = json instanceof Json.Text || json instanceof Json.Temporal;
    return switch (type.kind()) {
      case DATE -> quoted;
      case DATETIME -> quoted && HAS_TIME.matcher(text).matches();
      case TIME -> quoted && text.contains(":");
      default -> !type.isText() || text.codePointCount(0, text.length()) <= type.length();
    };
  }

  private SqlError missing() {
    return inTable
        ? new SqlError(3665, "22035", "Missing value for JSON_TABLE column '" + name + "'")
        : new SqlError(3966, "22035", "No value was found by 'json_value' on the specified path.");
  }
}
