package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Plans a join from true sizes rather than statistics. The largest member streams. The others are
 * read into tables, smallest first, each sifted by the neighbours that their conditions have
 * thinned out; the stream then meets them in the order that keeps it smallest.
 */
final class HashJoins {
  /** Sifting by a neighbour that kept more of its rows than this is not worth a pass. */
  private static final double MOST_SIFTING_SHARE = 0.6;

  private static final double MOST_EARLY_GROWTH = 0.1;

  private final Pipelines pipelines;
  private final BitSet needed;
  private final List<JoinSide> sides = new ArrayList<>();

  /** The conditions that are not yet applied. */
  private final List<Expression> open = new ArrayList<>();

  HashJoins(Pipelines pipelines, Relation.Join join, BitSet neededAbove) {
    this.pipelines = pipelines;
    join.conjuncts().forEach(conjunct -> open.add(withSubqueriesRun(conjunct)));
    List<BitSet> members = join.inputs().stream().map(Slots::defined).toList();
    open.addAll(Disjunctions.implied(open, members));
    needed = (BitSet) neededAbove.clone();
    join.inputs().forEach(member -> needed.or(Slots.free(member)));
    BitSet read = Slots.union(needed, Slots.read(open));
    join.members().forEach(member -> sides.add(side(member, read)));
  }

  /** A subquery that reads no outer row becomes its value, which a range can then use. */
  private Expression withSubqueriesRun(Expression condition) {
    return condition.rewrite(
        node ->
            node instanceof Subquery subquery
                    && subquery.free().isEmpty()
                    && Slots.isRepeatable(node)
                ? new Literal(
                    pipelines.host.evaluate(node, new int[0], new Object[0]),
                    node.type(),
                    node.coercibility())
                : null);
  }

  private JoinSide side(Relation.Member member, BitSet read) {
    Relation relation = member.relation();
    BitSet free = Slots.free(relation);
    List<Expression> on = List.of();
    if (member.optional() && relation instanceof Relation.Join inner) {
      on = inner.conjuncts().stream().filter(each -> Slots.read(each).intersects(free)).toList();
      List<Expression> local = new ArrayList<>(inner.conjuncts());
      local.removeAll(on);
      relation = new Relation.Join(inner.members(), local);
      needed.or(Slots.read(on));
    }
    if (!Slots.free(relation).isEmpty() || on.stream().anyMatch(Kernels::isSerial)) {
      throw new Unsuitable();
    }
    return new JoinSide(
        pipelines, relation, member.optional(), on, Slots.union(read, Slots.read(on)));
  }

  Pipeline plan() {
    sides.sort(Comparator.comparingDouble(side -> side.pipeline.rows()));
    JoinSide driver =
        sides.stream().filter(side -> !side.optional).reduce((a, b) -> b).orElseThrow();
    sides.remove(driver);
    List<JoinSide> built = new ArrayList<>();
    for (JoinSide side : sides) {
      build(side, built);
      built.add(side);
    }
    BitSet joined = (BitSet) driver.slots.clone();
    while (!sides.isEmpty()) {
      JoinSide next =
          sides.stream()
              .filter(
                  side -> Slots.containsAll(Slots.union(joined, side.slots), Slots.read(side.on)))
              .min(Comparator.comparingDouble(side -> growth(side, joined)))
              .orElseThrow(Unsuitable::new);
      sides.remove(next);
      // A probe that drops nearly every row is cheaper than any condition but a range.
      boolean probeFirst = growth(next, joined) < MOST_EARLY_GROWTH;
      applyReady(
          driver.pipeline,
          joined,
          each -> !Kernels.isSerial(each) && !(probeFirst && Range.of(each) == null));
      join(driver.pipeline, next, joined);
      joined.or(next.slots);
    }
    driver.pipeline.filter(open, pipelines.kernels);
    return driver.pipeline;
  }

  private void build(JoinSide side, List<JoinSide> built) {
    if (!side.optional) {
      applyReady(side.pipeline, side.slots, each -> !Kernels.isSerial(each));
    }
    for (JoinSide neighbour : built) {
      JoinSide.Link link = neighbour.link(conditions(side), side.slots);
      if (!neighbour.optional
          && !link.pairs().isEmpty()
          && neighbour.share() <= MOST_SIFTING_SHARE) {
        neighbour.sift(side.pipeline, link);
      }
    }
    if (!side.optional) {
      // Subqueries come after the sifting, and RAND() waits for whole rows, as it does in MySQL.
      applyReady(side.pipeline, side.slots, Slots::isRepeatable);
    }
    side.collect(Slots.union(needed, Slots.read(open)));
  }

  private List<Expression> conditions(JoinSide side) {
    return side.optional ? side.on : open;
  }

  /** By what factor joining a side will multiply the stream. */
  private double growth(JoinSide side, BitSet joined) {
    JoinSide.Link link = side.link(conditions(side), joined);
    double growth =
        link.pairs().isEmpty() ? side.table().size() : side.share() * side.index(link).rowsPerKey();
    return side.optional ? Math.max(1, growth) : growth;
  }

  private void join(Pipeline rows, JoinSide side, BitSet joined) {
    JoinSide.Link link = side.link(conditions(side), joined);
    if (side.optional) {
      side.joinTo(rows, link, Filters.all(side.rest(link)));
    } else {
      open.removeAll(link.sources());
      side.joinTo(rows, link, null);
    }
  }

  /** Applies those of the conditions on the given slots that are due. */
  private void applyReady(Pipeline rows, BitSet slots, Predicate<Expression> due) {
    List<Expression> ready =
        open.stream()
            .filter(each -> Slots.containsAll(slots, Slots.read(each)))
            .filter(due)
            .toList();
    open.removeAll(ready);
    rows.filter(ready, pipelines.kernels);
  }
}
