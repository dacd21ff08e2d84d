package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.function.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MariaDB's functions that give parts of a JSON document, which is text and keeps its spelling. */
final class JsonText {
  private static final String EXTRACT = "JSON_EXTRACT";

  private JsonText() {}

  /** Null if the function is none of these. */
  static @Nullable Expression call(String name, List<Expression> arguments, Settings settings) {
    var a = new Arguments(name, arguments, settings).nullable();
    return switch (name + "/" + arguments.size()) {
      case "JSON_VALUE/2" -> part(a, JsonText::scalar);
      case "JSON_QUERY/2" -> part(a, value -> isScalar(value) ? null : value);
      // A folded constant would no longer be known as extracted.
      case EXTRACT + "/2" -> part(a.get(0).constant() ? a.unrepeatable() : a, JsonScanner::spaced);
      case "JSON_UNQUOTE/1" ->
          a.text()
              .returns(
                  Types.string(a.length(0), Collation.UTF8MB4_BIN),
                  v -> JsonScanner.unquoted(v.text(0)));
      case "JSON_KEYS/1", "JSON_KEYS/2" -> part(a, JsonText::keys);
      case "JSON_TYPE/1" ->
          a.text()
              .returns(
                  MySqlType.varchar(12, Collation.UTF8MB3_GENERAL_CI),
                  v -> type(JsonScanner.find(v.text(0), "$")));
      case "JSON_QUOTE/1" ->
          a.text()
              .returns(
                  Types.string(a.length(0) * 12 + 2, Collation.UTF8MB4_BIN),
                  v -> JsonBuilder.quoted(v.text(0)));
      case "JSON_EXISTS/2" -> a.text().returns(MySqlType.BOOLEAN, v -> hasPaths(v, 1, true));
      case "JSON_CONTAINS/3" -> contains(a);
      default ->
          name.equals("JSON_CONTAINS_PATH") && arguments.size() > 2
              ? a.text()
                  .returns(
                      MySqlType.BOOLEAN, v -> hasPaths(v, 2, v.text(1).equalsIgnoreCase("all")))
              : null;
    };
  }

  /** Whether it is a call of JSON_EXTRACT, which compares and converts as the value it holds. */
  static boolean isExtracted(Expression value) {
    return value instanceof Call call && call.name().equals(EXTRACT);
  }

  /** Whether it is a call of one of these functions. */
  static boolean isPart(Expression value) {
    return value instanceof Call call
        && call.name().regionMatches(true, 0, "JSON", 0, "JSON".length());
  }

  /** What an extracted value is in a comparison with text. */
  static Expression asText(Expression extracted, Settings settings) {
    return mapped("json text", extracted, settings, JsonScanner::unquoted);
  }

  /** The text whose number an extracted value is. */
  static Expression asNumeral(Expression extracted, Settings settings) {
    return mapped(
        "json numeral",
        extracted,
        settings,
        json -> json.equals("true") ? "1" : JsonScanner.unquoted(json));
  }

  /** An extracted value that is used by its name, and so is only text. */
  static Expression asSpelled(Expression extracted, Settings settings) {
    return mapped("json spelling", extracted, settings, json -> json);
  }

  private static Expression mapped(
      String name, Expression extracted, Settings settings, Function<String, String> change) {
    return new Arguments(name, List.of(extracted), settings)
        .coercibility(extracted.coercibility())
        .returns(extracted.type(), v -> change.apply(v.text(0)));
  }

  private static Expression part(Arguments a, Function<String, @Nullable String> form) {
    a.text();
    Coercibility coercibility = a.get(0).coercibility();
    MySqlType type = Types.string(a.length(0), a.type(0).collation());
    return a.coercibility(coercibility)
        .returns(
            type,
            v -> {
              String found = JsonScanner.extract(v.text(0), v.size() > 1 ? v.text(1) : "$");
              String text = found == null ? null : form.apply(found);
              return text == null ? null : type.characterSet().convert(text);
            });
  }

  private static Expression contains(Arguments a) {

    Expression target =
        part(
            new Arguments("JSON part", List.of(a.get(0), a.get(2)), a.settings()).nullable(),
            value -> value);
    Expression found = Functions.call(a.name(), List.of(target, a.get(1)), a.settings());
    // MySQL gives NULL where the path leads nowhere.
    return new Arguments("contains at", List.of(a.get(0), found), a.settings())
        .seesNulls()
        .nullable()
        .returns(
            MySqlType.BOOLEAN,
            v ->
                v.get(0) == null || v.text(0).isEmpty()
                    ? null
                    : Objects.requireNonNullElse(v.get(1), 0L));
  }

  private static Long hasPaths(Values v, int first, boolean all) {
    if (v.text(0).isEmpty()) {
      throw MariaDb.refusal("looking for a path in the empty string");
    }
    long found =
        IntStream.range(first, v.size())
            .filter(i -> JsonScanner.find(v.text(0), v.text(i)) != null)
            .count();
    return (all ? found == v.size() - first : found > 0) ? 1L : 0L;
  }

  private static @Nullable String keys(String value) {
    return value.startsWith("{")
        ? JsonScanner.members(value).stream()
            .map(Map.Entry::getKey)
            .distinct()
            .collect(Collectors.joining(", ", "[", "]"))
        : null;
  }

  private static @Nullable String type(@Nullable String value) {
    return value == null
        ? null
        : switch (value.charAt(0)) {
          case '{' -> "OBJECT";
          case '[' -> "ARRAY";
          case '"' -> "STRING";
          case 't', 'f' -> "BOOLEAN";
          case 'n' -> "NULL";
          default -> value.contains(".") ? "DOUBLE" : "INTEGER";
        };
  }

  private static boolean isScalar(String value) {
    return !value.startsWith("{") && !value.startsWith("[");
  }

  private static @Nullable String scalar(String value) {
    return switch (value) {
      case "null" -> null;
      case "true" -> "1";
      case "false" -> "0";
      default -> isScalar(value) ? JsonScanner.unquoted(value) : null;
    };
  }
}
