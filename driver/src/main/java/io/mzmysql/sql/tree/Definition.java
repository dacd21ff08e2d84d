package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import java.util.List;

/** Gives a slot the value of an expression. */
public record Definition(Slot slot, Expression value) {
  public static List<Slot> slots(List<Definition> definitions) {
    return definitions.stream().map(Definition::slot).toList();
  }

  public static List<Expression> values(List<Definition> definitions) {
    return definitions.stream().map(Definition::value).toList();
  }
}
