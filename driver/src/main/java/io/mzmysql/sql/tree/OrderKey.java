package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.Expression;
import java.util.List;

/** One key of a sort. NULL is the least value. */
public record OrderKey(Expression value, boolean descending) {
  public static List<OrderKey> ascending(List<? extends Expression> values) {
    return values.stream().map(value -> new OrderKey(value, false)).toList();
  }

  public static List<Expression> values(List<OrderKey> keys) {
    return keys.stream().map(OrderKey::value).toList();
  }
}
