package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which slots the parts of a tree read and define. Every set returned is the caller's own. */
public final class Slots {
  private static final int SMALL_NODES = 200;

  private Slots() {}

  public static BitSet read(Expression expression) {
    return read(List.of(expression));
  }

  public static BitSet read(List<? extends Expression> expressions) {
    var slots = new BitSet();
    collect(expressions, slots);
    return slots;
  }

  /** The slots that a relation and its inputs define. */
  public static BitSet defined(Relation relation) {
    BitSet slots = read(relation.defines());
    relation.inputs().forEach(input -> slots.or(defined(input)));
    return slots;
  }

  /** The slots that must be set before a relation starts. */
  public static BitSet free(Relation relation) {
    BitSet slots = readWithin(relation);
    slots.andNot(defined(relation));
    return slots;
  }

  public static BitSet union(BitSet a, BitSet b) {
    var slots = (BitSet) a.clone();
    slots.or(b);
    return slots;
  }

  public static BitSet intersection(BitSet a, BitSet b) {
    var slots = (BitSet) a.clone();
    slots.and(b);
    return slots;
  }

  public static boolean containsAll(BitSet all, BitSet some) {
    return intersection(all, some).equals(some);
  }

  /** Whether equal inputs give equal values, as they do not for RAND(). */
  public static boolean isRepeatable(Expression expression) {
    return !expression.contains(
        node ->
            node instanceof Subquery inner
                ? !isRepeatable(inner.relation(), List.of(inner.value()))
                : node instanceof Call call && !call.repeatable());
  }

  /** Whether a relation, and some values over it, give the same rows each time. */
  public static boolean isRepeatable(Relation relation, List<Expression> values) {
    return values.stream().allMatch(Slots::isRepeatable)
        && relation.expressions().stream().allMatch(Slots::isRepeatable)
        && relation.inputs().stream().allMatch(input -> isRepeatable(input, List.of()));
  }

  /** Whether it is small enough to be copied into other expressions. */
  public static boolean isSmall(Expression expression) {
    return hasAtMost(expression, SMALL_NODES);
  }

  /** Counts a shared subtree once for each use, and stops counting at the limit. */
  public static boolean hasAtMost(Expression expression, int nodes) {
    var pending = new ArrayDeque<>(List.of(expression));
    for (int seen = 0; seen < nodes && !pending.isEmpty(); seen++) {
      pending.addAll(pending.removeLast().children());
    }
    return pending.isEmpty();
  }

  private static BitSet readWithin(Relation relation) {
    BitSet slots = read(relation.expressions());
    relation.inputs().forEach(input -> slots.or(readWithin(input)));
    return slots;
  }

  private static void collect(List<? extends Expression> expressions, BitSet slots) {
    for (Expression expression : expressions) {
      if (expression instanceof Slot slot) {
        slots.set(slot.index());
      } else {
        collectWithin(expression, slots);
      }
    }
  }

  private static void collectWithin(Expression expression, BitSet slots) {
    if (expression instanceof Subquery subquery) {
      var captured = (BitSet) subquery.free().clone();
      subquery.imports().forEach(each -> captured.clear(each.slot().index()));
      slots.or(captured);
    }
    collect(expression.children(), slots);
  }

  /** The comparison with some slots' side on the left, if its other side reads only other slots. */
  public static @Nullable Comparison facing(Comparison pair, BitSet own) {
    if (separates(pair.left(), pair.right(), own)) {
      return pair;
    }
    return separates(pair.right(), pair.left(), own) ? pair.mirrored() : null;
  }

  private static boolean separates(Expression inner, Expression outer, BitSet own) {
    BitSet outerSlots = read(outer);
    return containsAll(own, read(inner)) && !outerSlots.isEmpty() && !outerSlots.intersects(own);
  }
}
