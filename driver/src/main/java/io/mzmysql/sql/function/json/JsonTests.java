package io.mzmysql.sql.function.json;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonException;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.HashSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Functions that say whether something holds of a document. */
final class JsonTests {
  private JsonTests() {}

  static void register(Registry registry) {
    registry.add("JSON_VALID", 1, JsonTests::valid);
    registry.add(
        "JSON_CONTAINS",
        2,
        3,
        a ->
            JsonArguments.withPaths(
                JsonArguments.documents(a, 0, 1),
                i -> i == 2,
                MySqlType.BOOLEAN,
                (v, paths) -> {
                  Json target = JsonArguments.at(JsonArguments.json(v, 0), paths.apply(2));
                  return target == null ? null : truth(contains(target, JsonArguments.json(v, 1)));
                }));
    registry.add(
        "JSON_CONTAINS_PATH",
        3,
        MANY,
        a ->
            JsonArguments.withPaths(
                JsonArguments.documents(a, 0).text(1),
                i -> i > 1,
                MySqlType.BOOLEAN,
                (v, paths) -> {
                  IntPredicate exists =
                      i ->
                          !Objects.requireNonNull(paths.apply(i))
                              .find(JsonArguments.json(v, 0))
                              .isEmpty();
                  IntStream positions = IntStream.range(2, v.size());
                  return truth(
                      JsonArguments.saysAll(v.text(1), "json_contains_path")
                          ? positions.allMatch(exists)
                          : positions.anyMatch(exists));
                }));
    registry.add(
        "JSON_OVERLAPS",
        2,
        a ->
            JsonArguments.documents(a, 0, 1)
                .returns(
                    MySqlType.BOOLEAN,
                    v -> truth(overlap(JsonArguments.json(v, 0), JsonArguments.json(v, 1)))));
    registry.add(
        "MEMBER-OF",
        2,
        a ->
            JsonArguments.documents(a, 1)
                .returns(
                    MySqlType.BOOLEAN,
                    v ->
                        truth(
                            JsonArguments.json(v, 1)
                                .asElements()
                                .contains(JsonArguments.value(v, 0)))));
  }

  private static Long truth(boolean holds) {
    return holds ? 1L : 0L;
  }

  /** A number or a date is not valid even when it is NULL. */
  private static Expression valid(Arguments a) {
    if (Types.isNumber(a.type(0)) || a.type(0).isTemporal() || a.type(0).isLabelled()) {
      a.seesNulls();
    }
    return a.nullable().returns(MySqlType.BOOLEAN, v -> truth(isValid(v)));
  }

  private static boolean isValid(Values v) {
    if (!v.type(0).isText()) {
      return v.get(0) instanceof Json;
    }
    try {
      Json.parse(v.text(0));
      return true;
    } catch (JsonException e) {
      return false;
    }
  }

  private static boolean contains(Json target, Json candidate) {
    if (target instanceof Json.Members object) {
      return candidate instanceof Json.Members wanted
          && wanted.members().entrySet().stream()
              .allMatch(
                  member -> {
                    Json held = object.members().get(member.getKey());
                    return held != null && contains(held, member.getValue());
                  });
    }
    if (target instanceof Json.Array array) {
      return candidate.asElements().stream()
          .allMatch(wanted -> array.elements().stream().anyMatch(held -> contains(held, wanted)));
    }
    return target.equals(candidate);
  }

  private static boolean overlap(Json a, Json b) {
    if (a instanceof Json.Members left && b instanceof Json.Members right) {
      return left.members().entrySet().stream().anyMatch(right.members().entrySet()::contains);
    }
    return a.asElements().stream().anyMatch(new HashSet<>(b.asElements())::contains);
  }
}
