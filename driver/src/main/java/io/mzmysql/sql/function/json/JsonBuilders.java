package io.mzmysql.sql.function.json;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that make documents from values and from other documents. */
final class JsonBuilders {
  private JsonBuilders() {}

  static void register(Registry registry) {
    registry.add(
        "JSON_ARRAY",
        0,
        MANY,
        a ->
            JsonArguments.values(a)
                .seesNulls()
                .returns(
                    MySqlType.JSON,
                    v ->
                        JsonArguments.checked(
                            new Json.Array(
                                IntStream.range(0, v.size())
                                    .mapToObj(i -> JsonArguments.value(v, i))
                                    .toList()))));
    registry.add("JSON_OBJECT", 0, MANY, JsonBuilders::object);
    registry.add(
        "JSON_MERGE_PRESERVE JSON_MERGE",
        2,
        MANY,
        a ->
            allDocuments(a)
                .returns(
                    MySqlType.JSON,
                    v ->
                        IntStream.range(0, v.size())
                            .mapToObj(i -> JsonArguments.json(v, i))
                            .reduce(JsonBuilders::preserve)
                            .map(JsonArguments::checked)
                            .orElseThrow()));
    registry.add(
        "JSON_MERGE_PATCH",
        2,
        MANY,
        a -> allDocuments(a).seesNulls().returns(MySqlType.JSON, JsonBuilders::patchAll));
  }

  private static Arguments allDocuments(Arguments a) {
    return JsonArguments.documents(a, IntStream.range(0, a.size()).toArray());
  }

  private static Expression object(Arguments a) {
    if (a.size() % 2 != 0) {
      throw JsonArguments.wrongCount(a);
    }
    return JsonArguments.values(a)
        .seesNulls()
        .returns(
            MySqlType.JSON,
            v -> {
              var members = new HashMap<String, Json>();
              for (int i = 0; i < v.size(); i += 2) {
                members.put(JsonArguments.key(v.get(i), v.type(i)), JsonArguments.value(v, i + 1));
              }
              return JsonArguments.checked(new Json.Members(members));
            });
  }

  private static Json preserve(Json first, Json second) {
    if (first instanceof Json.Members left && second instanceof Json.Members right) {
      var members = new TreeMap<>(left.members());
      right.members().forEach((key, value) -> members.merge(key, value, JsonBuilders::preserve));
      return new Json.Members(members);
    }
    return new Json.Array(
        Stream.concat(first.asElements().stream(), second.asElements().stream()).toList());
  }

  /** A NULL makes the result unknown until a patch that is no object replaces everything. */
  private static @Nullable Json patchAll(Values v) {
    Json result = (Json) v.get(0);
    for (int i = 1; i < v.size(); i++) {
      Json patch = (Json) v.get(i);
      result =
          patch instanceof Json.Members ? (result == null ? null : patch(result, patch)) : patch;
    }
    return result;
  }

  private static Json patch(Json target, Json patch) {
    if (!(patch instanceof Json.Members changes)) {
      return patch;
    }
    var members =
        new HashMap<String, Json>(
            target instanceof Json.Members object ? object.members() : Map.of());
    changes
        .members()
        .forEach(
            (key, change) -> {
              if (change instanceof Json.Null) {
                members.remove(key);
              } else {
                members.put(key, patch(members.getOrDefault(key, Json.NULL), change));
              }
            });
    return new Json.Members(members);
  }
}
