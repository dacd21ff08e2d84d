package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns IN or EXISTS into a join with the subquery's distinct values, which can then be read first
 * and looked up in the outer table.
 */
final class SemiJoins {
  private static final int MOST_TRIED = 4;

  private SemiJoins() {}

  /** Joins with the same rows as this one, each with one of its subqueries as a member. */
  static List<Join> alternatives(Join join) {
    var alternatives = new ArrayList<Join>();
    for (Expression conjunct : join.conjuncts()) {
      Join member = conjunct instanceof Subquery subquery ? asMember(subquery) : null;
      if (member != null && alternatives.size() < MOST_TRIED) {
        alternatives.add(without(join, conjunct).with(member));
      }
    }
    return alternatives;
  }

  /** Null unless one equality of an inner column with an outer value is all that ties the two. */
  private static @Nullable Join asMember(Subquery subquery) {
    if (!subquery.exists()
        || subquery.imports().size() != 1
        || !(subquery.relation() instanceof Join inner)) {
      return null;
    }
    Definition outer = subquery.imports().get(0);
    BitSet own = Slots.defined(inner);
    for (Expression test : inner.conjuncts()) {
      Comparison tie = new Conjunct(test, Slots.read(test), new BitSet()).equating(own);
      if (tie != null
          && tie.left() instanceof Slot
          && tie.right().equals(outer.slot())
          && outer.value() instanceof Slot
          && Slots.free(without(inner, test)).isEmpty()) {
        var values = new Relation.Distinct(without(inner, test), List.of(tie.left()));
        return Join.of(values).where(List.of(tie.withChildren(List.of(tie.left(), outer.value()))));
      }
    }
    return null;
  }

  private static Join without(Join join, Expression conjunct) {
    return new Join(
        join.members(), join.conjuncts().stream().filter(each -> !each.equals(conjunct)).toList());
  }
}
