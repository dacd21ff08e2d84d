package io.mzmysql.sql.function;

import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Operators;
import java.util.List;

/** Functions that choose among their arguments. */
final class ConditionalFunctions {
  private ConditionalFunctions() {}

  static void register(Registry registry) {
    registry.add(
        "IF",
        3,
        a -> Conditionals.searched(List.of(a.get(0)), List.of(a.get(1)), a.get(2), a.settings()));
    registry.add("ISNULL", 1, a -> Operators.isNull(a.get(0)));
  }
}
