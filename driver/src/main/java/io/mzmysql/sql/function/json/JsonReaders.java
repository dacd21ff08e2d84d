package io.mzmysql.sql.function.json;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.JsonNumbers;
import io.mzmysql.sql.expr.LikePattern;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that take values and facts out of a document. */
final class JsonReaders {
  private static final MySqlType COUNT = MySqlType.BIGINT.withLength(21);
  private static final MySqlType LONG_TEXT =
      MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_BIN);

  private JsonReaders() {}

  static void register(Registry registry) {
    registry.add("JSON_EXTRACT", 2, MANY, a -> withPaths(a, MySqlType.JSON, JsonReaders::extract));
    registry.add("JSON_KEYS", 1, 2, a -> withPaths(a, MySqlType.JSON, JsonReaders::keys));
    registry.add("JSON_LENGTH", 1, 2, a -> withPaths(a, COUNT, JsonReaders::length));
    registry.add(
        "JSON_DEPTH",
        1,
        a ->
            JsonArguments.documents(a, 0)
                .returns(COUNT, v -> (long) JsonArguments.json(v, 0).depth()));
    registry.add("JSON_TYPE", 1, JsonReaders::type);
    registry.add(
        "JSON_PRETTY",
        1,
        a ->
            JsonArguments.documents(a, 0)
                .returns(LONG_TEXT, v -> JsonArguments.json(v, 0).toPrettyString()));
    registry.add(
        "JSON_QUOTE",
        1,
        a ->
            a.nullable()
                .returns(
                    Types.string(6 * a.length(0) + 2, Collation.UTF8MB4_BIN),
                    v -> new Json.Text(text(v, "json_quote")).toString()));
    registry.add(
        "JSON_UNQUOTE",
        1,
        a ->
            a.nullable()
                .returns(
                    Types.string(a.length(0), Collation.UTF8MB4_BIN),
                    v -> unquote(v, a.settings())));
    registry.add(
        "JSON_SEARCH",
        3,
        MANY,
        a ->
            JsonArguments.withPaths(
                JsonArguments.documents(a, 0).text(1, 2, 3).seesNulls(),
                i -> i > 3,
                MySqlType.JSON,
                JsonReaders::search));
  }

  private static Expression withPaths(Arguments a, MySqlType type, JsonArguments.PathBody body) {
    return JsonArguments.withPaths(JsonArguments.documents(a, 0), i -> i > 0, type, body);
  }

  private static @Nullable Json extract(Values v, IntFunction<@Nullable JsonPath> paths) {
    var found = new ArrayList<Json>();
    boolean many = v.size() > 2;
    for (int i = 1; i < v.size(); i++) {
      JsonPath path = Objects.requireNonNull(paths.apply(i));
      many |= path.mayMatchMany();
      found.addAll(path.find(JsonArguments.json(v, 0)));
    }
    return found.isEmpty() ? null : many ? new Json.Array(found) : found.get(0);
  }

  private static @Nullable Json keys(Values v, IntFunction<@Nullable JsonPath> paths) {
    var found = new ArrayList<Json>();
    JsonArguments.single(Objects.requireNonNullElse(paths.apply(1), JsonPath.ROOT))
        .visitStrictly(JsonArguments.json(v, 0), (place, value) -> found.add(value));
    return !found.isEmpty() && found.get(0) instanceof Json.Members object
        ? new Json.Array(object.members().keySet().stream().<Json>map(Json.Text::new).toList())
        : null;
  }

  private static @Nullable Long length(Values v, IntFunction<@Nullable JsonPath> paths) {
    Json value = v.size() == 1 ? JsonArguments.json(v, 0) : extract(v, paths);
    if (value == null) {
      return null;
    }
    return (long)
        (value instanceof Json.Members object
            ? object.members().size()
            : value.asElements().size());
  }

  private static Expression type(Arguments a) {
    return JsonArguments.documents(a, 0)
        .returns(
            MySqlType.varchar(17, Collation.UTF8MB4_BIN), v -> typeName(JsonArguments.json(v, 0)));
  }

  private static String typeName(Json json) {
    if (json.hasDoubtfulType()) {
      throw JsonNumbers.typeNotKept("JSON_TYPE of a number");
    } else if (json instanceof Json.Int integer) {
      return integer.unsigned ? "UNSIGNED INTEGER" : "INTEGER";
    } else if (json instanceof Json.Temporal temporal) {
      return temporal.kind.name();
    } else if (json instanceof Json.Opaque opaque) {
      return opaque.typeCode == BinlogType.BIT ? "BIT" : "BLOB";
    } else if (json instanceof Json.Text) {
      return "STRING";
    } else if (json instanceof Json.Members) {
      return "OBJECT";
    } else if (json instanceof Json.Array) {
      return "ARRAY";
    } else if (json instanceof Json.Real) {
      return "DOUBLE";
    } else if (json instanceof Json.Decimal) {
      return "DECIMAL";
    }
    return json instanceof Json.Bool ? "BOOLEAN" : "NULL";
  }

  private static String text(Values v, String function) {
    if (Types.holdsBytes(v.type(0))) {
      throw JsonArguments.binaryText();
    }
    if (!v.type(0).isText() && !v.type(0).isLabelled()) {
      throw new SqlError(
          3064, "HY000", "Incorrect type for argument 1 in function " + function + ".");
    }
    return ValueText.of(v.value(0), v.type(0));
  }

  private static String unquote(Values v, Settings settings) {
    if (v.value(0) instanceof Json json) {
      return json.unquoted();
    }
    String text = text(v, "json_unquote");
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? JsonArguments.parse(text, 0, "json_unquote", settings).unquoted() : text;
  }

  private static @Nullable Json search(Values v, IntFunction<@Nullable JsonPath> paths) {
    if (IntStream.range(0, v.size()).anyMatch(i -> i != 3 && v.get(i) == null)) {
      return null;
    }
    boolean all = JsonArguments.saysAll(v.text(1), "json_search");
    LikePattern pattern = likePattern(v);
    var found = new LinkedHashMap<String, Json>();
    for (int i = 4; i < Math.max(v.size(), 5); i++) {
      JsonPath path = Objects.requireNonNullElse(paths.apply(i), JsonPath.ROOT);
      path.visitStrictly(
          JsonArguments.json(v, 0),
          (start, within) -> {
            String shown = path.mayMatchMany() ? start.toString() : path.text();
            for (String rest : matchingPlaces(within, pattern)) {
              found.putIfAbsent(start + rest, new Json.Text(shown + rest));
            }
          });
    }
    return all && found.size() > 1
        ? new Json.Array(List.copyOf(found.values()))
        : found.values().stream().findFirst().orElse(null);
  }

  /** The paths of the strings that match, without their {@code $}. */
  private static List<String> matchingPlaces(Json document, LikePattern pattern) {
    var places = new ArrayList<String>();
    JsonPath.EVERYTHING.visit(
        document,
        (place, value) -> {
          if (value instanceof Json.Text text && pattern.matches(text.value)) {
            places.add(place.toString().substring(1));
          }
        });
    return places;
  }

  private static LikePattern likePattern(Values v) {
    String escape =
        v.size() > 3 && v.get(3) instanceof String given && !given.isEmpty() ? given : "\\";
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw SqlError.wrongArguments("ESCAPE");
    }
    return new LikePattern(v.text(2), escape, Collation.UTF8MB4_BIN);
  }
}
