package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the steps for a relation. */
final class Planner {
  static final LongSupplier ALL_ROWS = () -> Long.MAX_VALUE;

  final Run run;

  Planner(Run run) {
    this.run = run;
  }

  /**
   * Plans a relation.
   *
   * @param needed the slots that are read above it
   * @param wanted the most rows that will be asked for
   */
  Step plan(Relation relation, BitSet needed, LongSupplier wanted) {
    if (relation instanceof Relation.OverOne unary) {
      return unary(unary, needed, wanted);
    }
    if (relation instanceof Relation.Union union) {
      return new UnionStep(
          run,
          union.branches().stream()
              .map(b -> project(b.relation(), b.definitions(union.columns()), needed, wanted))
              .toList());
    }
    if (relation instanceof Relation.Recursion recursion) {
      BitSet all = Slots.read(recursion.expressions());
      return new RecursionStep(
          recursion,
          plan(recursion.anchor(), all, ALL_ROWS),
          plan(recursion.step(), all, ALL_ROWS));
    }
    if (relation instanceof Relation.VirtualScan scan) {
      return ListStep.of(run, scan);
    }
    if (relation instanceof Relation.FunctionScan scan) {
      return ListStep.of(run, scan);
    }
    Join join = relation instanceof Join given ? given : Join.of(relation);
    Step plain = new JoinPlanner(this, join, needed, wanted).plan();
    return ColumnarStep.orElse(plain, join, needed, wanted.getAsLong());
  }

  private Step unary(Relation.OverOne relation, BitSet needed, LongSupplier wanted) {
    Relation input = relation.input();
    if (relation instanceof Relation.Projection projection) {
      return project(input, projection.values(), needed, wanted);
    }
    if (relation instanceof Relation.Sort sort) {
      return sorted(input, sort.keys(), needed, wanted);
    }
    if (relation instanceof Relation.Limit limit) {
      return new LimitStep(
          plan(input, needed, () -> LimitStep.reads(limit, wanted.getAsLong(), run)), limit);
    }
    if (relation instanceof Relation.Distinct distinct) {
      Step plain = groups(input, distinct.keys(), List.of(), needed, wanted);
      return ColumnarStep.orElse(plain, distinct, needed, wanted.getAsLong());
    }
    return relation instanceof Relation.Window window
        ? window(window, needed)
        : ColumnarStep.orElse(
            aggregation((Relation.Aggregation) relation, needed), relation, needed, Long.MAX_VALUE);
  }

  private Step project(
      Relation input, List<Definition> values, BitSet needed, LongSupplier wanted) {
    List<Definition> used = used(values, needed);
    Step rows = plan(input, reading(needed, Definition.values(used)), wanted);
    return used.isEmpty() ? rows : new ProjectionStep(rows, used);
  }

  private Step sorted(Relation input, List<OrderKey> keys, BitSet needed, LongSupplier wanted) {
    BitSet below = reading(needed, OrderKey.values(keys));
    BitSet carried = Slots.intersection(needed, Slots.defined(input));
    if (keys.isEmpty()) {
      return plan(input, below, ALL_ROWS);
    }
    UnaryOperator<Step> sort =
        rows ->
            new SortStep(
                ColumnarStep.forSort(rows, input, below, keys.get(0), wanted),
                keys,
                carried,
                wanted);
    return input instanceof Join join
        ? new JoinPlanner(this, join, below, ALL_ROWS).plan(keys, wanted.getAsLong(), sort)
        : sort.apply(plan(input, below, ALL_ROWS));
  }

  private Step aggregation(Relation.Aggregation aggregation, BitSet needed) {
    List<Definition> aggregates = used(aggregation.aggregates(), needed);
    var input = new Relation.Projection(aggregation.input(), aggregation.keys());
    List<Expression> keys = List.copyOf(Definition.slots(aggregation.keys()));
    if (!keys.isEmpty() && aggregation.rollup().isEmpty()) {
      return groups(input, keys, aggregates, needed, null);
    }
    BitSet defined = Slots.defined(input);
    var folding = new Folding(run, Slots.intersection(needed, defined), aggregates);
    BitSet below = reading(reading(needed, keys), Definition.values(aggregates));
    boolean onlyAggregates = keys.isEmpty() && !needed.intersects(defined);
    Step ends = onlyAggregates ? Extremes.rows(this, aggregation.input(), aggregates, below) : null;
    Step rows = ends != null ? ends : sorted(input, OrderKey.ascending(keys), below, ALL_ROWS);
    return keys.isEmpty()
        ? new TotalStep(rows, folding)
        : new SortedGroupStep(rows, keys, aggregation.rollup(), folding);
  }

  private Step groups(
      Relation input,
      List<Expression> keys,
      List<Definition> aggregates,
      BitSet needed,
      @Nullable LongSupplier distinctWanted) {
    BitSet defined = Slots.defined(input);
    BitSet below = reading(reading(needed, keys), Definition.values(aggregates));
    var folding = new Folding(run, Slots.intersection(needed, defined), aggregates);
    List<OrderKey> order = OrderKey.ascending(keys);
    Step rows = plan(input, below, ALL_ROWS);
    Step sorted = new SortStep(rows, order, Slots.intersection(below, defined), ALL_ROWS);
    Step bySorting = new SortedGroupStep(sorted, keys, List.of(), folding);
    return new GroupStep(rows, new KeyWriter(order), folding, bySorting, distinctWanted);
  }

  /** The step reads ahead and puts rows back, so it needs an input that has finished reading. */
  private Step window(Relation.Window window, BitSet needed) {
    var keys = new ArrayList<>(OrderKey.ascending(window.partition()));
    keys.addAll(window.order());
    BitSet below = reading(needed, window.expressions());
    BitSet carried = Slots.intersection(below, Slots.defined(window.input()));
    Step rows = plan(window.input(), below, ALL_ROWS);
    return new WindowStep(
        keys.isEmpty() ? rows : new SortStep(rows, keys, carried, ALL_ROWS), window, carried);
  }

  private static List<Definition> used(List<Definition> definitions, BitSet needed) {
    return definitions.stream().filter(each -> needed.get(each.slot().index())).toList();
  }

  private static BitSet reading(BitSet needed, List<Expression> expressions) {
    return Slots.union(needed, Slots.read(expressions));
  }
}
