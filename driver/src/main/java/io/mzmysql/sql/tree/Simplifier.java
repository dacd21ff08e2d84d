package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.And;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Between;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.InList;
import io.mzmysql.sql.expr.IsNull;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.expr.Not;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Member;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites a join into one with the same rows, whose conditions apply earlier. */
public final class Simplifier {
  private Simplifier() {}

  public static Join simplify(Join join) {
    var conjuncts = new ArrayList<Expression>();
    join.conjuncts().forEach(each -> conjuncts.addAll(factor(each)));
    var members = new ArrayList<Member>();
    for (Member member : join.members()) {
      Relation relation = member.relation();
      BitSet own = Slots.defined(relation);
      if (!member.optional()) {
        members.add(new Member(narrow(relation, own, conjuncts), false));
      } else if (conjuncts.stream().anyMatch(each -> rejectsNull(each, own))) {
        return simplify(madeInner(join, member));
      } else {
        members.add(new Member(simplify((Join) relation), true));
      }
    }
    return new Join(List.copyOf(members), List.copyOf(conjuncts));
  }

  /** The conditions that must all hold for this one to. */
  public static List<Expression> conjuncts(Expression condition) {
    return condition instanceof And ? condition.children() : List.of(condition);
  }

  /** {@code (a AND b) OR (a AND c)} is {@code a AND (b OR c)}. */
  private static List<Expression> factor(Expression condition) {
    if (!(condition instanceof Or) || !Slots.isRepeatable(condition)) {
      return List.of(condition);
    }
    List<List<Expression>> branches =
        condition.children().stream().map(Simplifier::conjuncts).toList();
    var common = new ArrayList<>(branches.get(0));
    branches.forEach(common::retainAll);
    if (common.isEmpty()) {
      return List.of(condition);
    }
    List<List<Expression>> rests =
        branches.stream()
            .map(all -> all.stream().filter(each -> !common.contains(each)).toList())
            .toList();
    if (rests.stream().noneMatch(List::isEmpty)) {
      common.add(
          Operators.or(
              rests.stream().map(r -> r.size() == 1 ? r.get(0) : Operators.and(r)).toList()));
    }
    return common;
  }

  /** An outer join is an inner one if its rows of NULLs would be dropped anyway. */
  private static Join madeInner(Join join, Member optional) {
    var inner = (Join) optional.relation();
    var members = new ArrayList<>(join.members());
    int place = members.indexOf(optional);
    members.remove(place);
    members.addAll(place, inner.members());
    return new Join(members, join.conjuncts()).where(inner.conjuncts());
  }

  private static boolean rejectsNull(Expression condition, BitSet slots) {
    if (condition instanceof Or) {
      return condition.children().stream().allMatch(each -> rejectsNull(each, slots));
    }
    boolean notNull = condition instanceof Not not && not.operand() instanceof IsNull;
    return isNullWith(notNull ? condition.children().get(0).children().get(0) : condition, slots);
  }

  /** Whether the value is sure to be NULL when all the slots are. */
  private static boolean isNullWith(Expression value, BitSet slots) {
    if (value instanceof Slot slot) {
      return slots.get(slot.index());
    }
    if (value instanceof Between || value instanceof InList || value instanceof Like) {
      return isNullWith(value.children().get(0), slots);
    }
    boolean strict =
        value instanceof Conversion
            || value instanceof Arithmetic
            || value instanceof Not
            || (value instanceof Comparison test
                && test.operator() != Comparison.Operator.NULL_SAFE_EQUAL);
    return strict && value.children().stream().anyMatch(each -> isNullWith(each, slots));
  }

  /** Repeats, inside a derived table, the conditions that read nothing else. */
  private static Relation narrow(Relation derived, BitSet own, List<Expression> conjuncts) {
    Relation narrowed = derived;
    for (Expression test :
        derived instanceof Relation.Projection ? conjuncts : List.<Expression>of()) {
      if (!test.constant() && Slots.containsAll(own, Slots.read(test))) {
        narrowed = push(narrowed, test);
      }
    }
    return narrowed;
  }

  /** The relation without some of the rows that fail the test; unchanged where that is not safe. */
  private static Relation push(Relation relation, @Nullable Expression test) {
    if (test == null || !Slots.isRepeatable(test) || test.contains(Subquery.class::isInstance)) {
      return relation;
    }
    if (relation instanceof Join join) {
      return simplify(join.conjuncts().contains(test) ? join : join.where(List.of(test)));
    }
    if (relation instanceof Relation.Projection p) {
      return new Relation.Projection(push(p.input(), substitute(test, p.values())), p.values());
    }
    if (relation instanceof Relation.Sort sort) {
      return new Relation.Sort(push(sort.input(), test), sort.keys());
    }
    if (relation instanceof Relation.Distinct d && isOverKeys(test, d.keys())) {
      return new Relation.Distinct(push(d.input(), test), d.keys());
    }
    if (relation instanceof Relation.Window w && isOverKeys(test, w.partition())) {
      return new Relation.Window(push(w.input(), test), w.partition(), w.order(), w.calls());
    }
    if (relation instanceof Relation.Aggregation a
        && a.rollup().isEmpty()
        && isOverKeys(test, Definition.slots(a.keys()))) {
      return new Relation.Aggregation(
          push(a.input(), substitute(test, a.keys())), a.keys(), a.aggregates(), a.rollup());
    }
    return relation instanceof Relation.Union union ? push(union, test) : relation;
  }

  private static Relation push(Relation.Union union, Expression test) {
    var branches = new ArrayList<Relation.Branch>();
    for (Relation.Branch branch : union.branches()) {
      Expression own = substitute(test, branch.definitions(union.columns()));
      branches.add(new Relation.Branch(push(branch.relation(), own), branch.values()));
    }
    return new Relation.Union(union.columns(), List.copyOf(branches));
  }

  /**
   * Whether the test gives one answer for all the rows that agree on the keys. Texts that are equal
   * may be spelled differently, so a test may only compare them.
   */
  private static boolean isOverKeys(Expression test, List<? extends Expression> keys) {
    BitSet slots = Slots.read(keys.stream().filter(Slot.class::isInstance).toList());
    boolean compares =
        test instanceof Comparison || test instanceof Between || test instanceof InList;
    List<Expression> operands = compares ? test.children() : List.of(test);
    return !Slots.read(test).isEmpty()
        && Slots.containsAll(slots, Slots.read(test))
        && operands.stream()
            .allMatch(each -> each instanceof Slot || !each.contains(Simplifier::isSpelled));
  }

  private static boolean isSpelled(Expression node) {
    return node instanceof Slot && !node.type().isInteger() && !node.type().isTemporal();
  }

  /** Null if the result would be too large to be worth it. */
  private static @Nullable Expression substitute(Expression test, List<Definition> definitions) {
    Expression result =
        test.rewrite(
            node ->
                node instanceof Slot slot
                    ? definitions.stream()
                        .filter(each -> each.slot().index() == slot.index())
                        .map(Definition::value)
                        .findFirst()
                        .orElse(node)
                    : null);
    return Slots.isSmall(result) ? result : null;
  }
}
