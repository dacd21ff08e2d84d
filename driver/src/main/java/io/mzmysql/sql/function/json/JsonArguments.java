package io.mzmysql.sql.function.json;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonException;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Prepared;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Values;
import java.util.HashMap;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of JSON functions as documents, values and paths. */
public final class JsonArguments {
  /** Computes a result from the values, and the paths at some of their positions. */
  @FunctionalInterface
  interface PathBody {
    @Nullable Object apply(Values values, IntFunction<@Nullable JsonPath> paths);
  }

  private JsonArguments() {}

  /** An expression as a document: JSON as it is, text parsed. The position counts from 0. */
  public static Expression document(
      Expression argument, int position, String function, Settings settings) {
    MySqlType type = argument.type();
    if (type.kind() == Kind.JSON || type.kind() == Kind.NULL) {
      return argument;
    }
    return Call.unary(
        "document",
        argument,
        MySqlType.JSON,
        false,
        (value, frame) -> {
          if (Types.holdsBytes(type)) {
            throw binaryText();
          }
          if (!type.isText()) {
            throw new SqlError(
                3146,
                "22032",
                "Invalid data type for JSON data in argument %s to function %s; a JSON string or JSON type is required."
                    .formatted(position + 1, function));
          }
          return parse(ValueText.of(value, type), position, function, settings);
        });
  }

  static Arguments documents(Arguments a, int... positions) {
    for (int position : positions) {
      a.convert(argument -> document(argument, position, name(a), a.settings()), position);
    }
    return a.nullable();
  }

  /** Parses a document, with MySQL's error. */
  public static Json parse(String text, int position, String function, Settings settings) {
    try {
      return settings.dialect().readsNearestJsonDoubles()
          ? Json.parse(text)
          : Json.parseRoughly(text);
    } catch (JsonException e) {
      throw e.isTooDeep()
          ? tooDeep()
          : new SqlError(
              3141,
              "22032",
              "Invalid JSON text in argument %s to function %s: \"%s\" at position %s."
                  .formatted(position + 1, function, e.getMessage(), e.position()));
    }
  }

  /** Readies the arguments that become JSON values: a quotient keeps its inner digits there. */
  static Arguments values(Arguments a) {
    return a.convert(
            value -> value.type().kind() == Kind.DECIMAL ? Conversions.decimal(value) : value)
        .nullable();
  }

  /** A document that is not NULL. */
  static Json json(Values v, int position) {
    return (Json) v.value(position);
  }

  /** Any argument as a JSON value; NULL is JSON's null. */
  static Json value(Values v, int position) {
    return value(v.get(position), v.type(position));
  }

  static Json value(@Nullable Object value, MySqlType type) {
    return value == null ? Json.NULL : Converters.toJson(value, type);
  }

  /** The name of an object's member. */
  static String key(@Nullable Object value, MySqlType type) {
    if (value == null) {
      throw new SqlError(3158, "22032", "JSON documents may not contain NULL member names.");
    }
    if (Types.holdsBytes(type)) {
      throw binaryText();
    }
    return ValueText.of(value, type);
  }

  /** A call with paths at some positions, each parsed as seldom as its constancy allows. */
  static Expression withPaths(Arguments a, IntPredicate isPath, MySqlType type, PathBody body) {
    IntStream.range(0, a.size()).filter(isPath).forEach(a::text);
    return a.returnsPrepared(
        type,
        bound -> {
          var paths = new HashMap<Integer, Prepared<JsonPath>>();
          IntStream.range(0, bound.size())
              .filter(isPath)
              .forEach(i -> paths.put(i, Prepared.of(bound.get(i), text -> path((String) text))));
          return v -> body.apply(v, i -> paths.containsKey(i) ? paths.get(i).get(v.frame()) : null);
        });
  }

  /** Parses a path, with MySQL's error. */
  public static JsonPath path(String text) {
    try {
      return JsonPath.parse(text);
    } catch (JsonException e) {
      throw new SqlError(
          3143,
          "42000",
          "Invalid JSON path expression. The error is around character position "
              + e.position()
              + ".");
    }
  }

  static JsonPath single(JsonPath path) {
    if (path.mayMatchMany()) {
      throw new SqlError(
          3149,
          "42000",
          "In this situation, path expressions may not contain the * and ** tokens or an array range.");
    }
    return path;
  }

  /** The value at a path that must name one place; the whole document if there is no path. */
  static @Nullable Json at(Json document, @Nullable JsonPath path) {
    return path == null ? document : single(path).find(document).stream().findFirst().orElse(null);
  }

  /** Whether a one-or-all argument says "all". */
  static boolean saysAll(String choice, String function) {
    if (!choice.equalsIgnoreCase("one") && !choice.equalsIgnoreCase("all")) {
      throw new SqlError(
          3154,
          "42000",
          "The oneOrAll argument to " + function + " may take these values: 'one' or 'all'.");
    }
    return choice.equalsIgnoreCase("all");
  }

  /** A new document, unless it nests too deeply. */
  static Json checked(Json document) {
    if (document.depth() > Json.MAX_DEPTH + 1) {
      throw tooDeep();
    }
    return document;
  }

  static String name(Arguments a) {
    return a.name().toLowerCase(Locale.ROOT);
  }

  static SqlError wrongCount(Arguments a) {
    return new SqlError(
        1582,
        "42000",
        "Incorrect parameter count in the call to native function '" + a.name() + "'");
  }

  static SqlError binaryText() {
    return new SqlError(
        3144, "22032", "Cannot create a JSON value from a string with CHARACTER SET 'binary'.");
  }

  private static SqlError tooDeep() {
    return new SqlError(3157, "22032", "The JSON document exceeds the maximum depth.");
  }
}
