package io.mzmysql.sql.function.json;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonEdits;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;

/** Functions that give a changed copy of a document. */
final class JsonWriters {
  @FunctionalInterface
  private interface Edit {
    Json apply(Json document, JsonPath path, Json value);
  }

  private JsonWriters() {}

  static void register(Registry registry) {
    registry.add("JSON_SET", 3, MANY, a -> edit(a, 2, JsonEdits::set));
    registry.add("JSON_INSERT", 3, MANY, a -> edit(a, 2, JsonEdits::insert));
    registry.add("JSON_REPLACE", 3, MANY, a -> edit(a, 2, JsonEdits::replace));
    registry.add("JSON_ARRAY_APPEND", 3, MANY, a -> edit(a, 2, JsonEdits::appendToArray));
    registry.add("JSON_ARRAY_INSERT", 3, MANY, a -> edit(a, 2, JsonWriters::insertIntoArray));
    registry.add(
        "JSON_REMOVE", 2, MANY, a -> edit(a, 1, (document, path, none) -> remove(document, path)));
  }

  /** After the document come groups of arguments: a path alone, or a path and its value. */
  private static Expression edit(Arguments a, int group, Edit edit) {
    if ((a.size() - 1) % group != 0) {
      throw JsonArguments.wrongCount(a);
    }
    JsonArguments.values(JsonArguments.documents(a, 0)).seesNulls();
    return JsonArguments.withPaths(
        a,
        i -> i > 0 && (i - 1) % group == 0,
        MySqlType.JSON,
        (v, paths) -> {
          Json document = (Json) v.get(0);
          for (int i = 1; document != null && i < v.size(); i += group) {
            JsonPath path = paths.apply(i);
            Json value = group == 1 ? Json.NULL : JsonArguments.value(v, i + 1);
            document =
                path == null
                    ? null
                    : JsonArguments.checked(
                        edit.apply(document, JsonArguments.single(path), value));
          }
          return document;
        });
  }

  private static Json insertIntoArray(Json document, JsonPath path, Json value) {
    if (!path.endsInIndex()) {
      throw new SqlError(3165, "42000", "A path expression is not a path to a cell in an array.");
    }
    return JsonEdits.insertIntoArray(document, path, value);
  }

  private static Json remove(Json document, JsonPath path) {
    if (path.legs().isEmpty()) {
      throw new SqlError(3153, "42000", "The path expression '$' is not allowed in this context.");
    }
    return JsonEdits.remove(document, path);
  }
}
