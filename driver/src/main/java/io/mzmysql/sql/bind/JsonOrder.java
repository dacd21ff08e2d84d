package io.mzmysql.sql.bind;

import static java.util.stream.Collectors.toMap;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.OrderKey;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** ORDER BY sorts arrays and objects by their sizes alone, though comparisons look inside. */
final class JsonOrder {
  private JsonOrder() {}

  static List<OrderKey> of(List<OrderKey> keys) {
    return keys.stream()
        .map(key -> key.value().type().kind() == MySqlType.Kind.JSON ? bySize(key) : key)
        .toList();
  }

  /** A window's peers would then depend on the order among ties, so such values are refused. */
  static Expression inWindow(Expression key) {
    if (key.type().kind() != MySqlType.Kind.JSON) {
      return key;
    }
    return Call.unary(
        "scalar",
        key,
        MySqlType.JSON,
        false,
        (value, frame) -> {
          if (value instanceof Json.Array || value instanceof Json.Members) {
            throw SqlError.unsupported("a JSON array or object in the ORDER BY of a window");
          }
          return value;
        });
  }

  private static OrderKey bySize(OrderKey key) {
    return new OrderKey(
        Call.unary("emptied", key.value(), MySqlType.JSON, false, (v, frame) -> emptied((Json) v)),
        key.descending());
  }

  private static Json emptied(Json value) {
    if (value instanceof Json.Members object) {
      return new Json.Members(
          IntStream.range(0, object.members().size())
              .boxed()
              .collect(toMap(String::valueOf, position -> Json.NULL)));
    }
    return value instanceof Json.Array array
        ? new Json.Array(Collections.nCopies(array.elements().size(), Json.NULL))
        : value;
  }
}
