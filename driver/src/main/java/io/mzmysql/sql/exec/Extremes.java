package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds MIN and MAX at the ends of indexes. */
final class Extremes {
  private Extremes() {}

  /** A few of the input's rows over which the aggregates are the same; null if no index helps. */
  static @Nullable Step rows(
      Planner planner, Relation input, List<Definition> aggregates, BitSet needed) {
    if (aggregates.isEmpty() || !(input instanceof Join join) || join.members().size() != 1) {
      return null;
    }
    var ends = new ArrayList<Step>();
    for (Expression value : Definition.values(aggregates)) {
      String name = ((Aggregate) value).name();
      if (!(name.equals("MIN") || name.equals("MAX"))
          || !(value.children().get(0) instanceof Slot column)) {
        return null;
      }
      Join present = join.where(List.of(Operators.not(Operators.isNull(column))));
      Step ordered =
          new JoinPlanner(planner, present, needed, Planner.ALL_ROWS)
              .inIndexOrder(List.of(new OrderKey(column, name.equals("MAX"))), 1);
      if (ordered == null) {
        return null;
      }
      ends.add(new LimitStep(ordered, new Relation.Limit(present, Literal.of(0), Literal.of(1))));
    }
    return new UnionStep(planner.run, ends);
  }
}
