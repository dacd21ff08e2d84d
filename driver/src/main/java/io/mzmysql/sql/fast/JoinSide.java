package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One member of a hash join: first a pipeline, and then, unless it drives the join, a table. */
final class JoinSide {
  /** Equalities between this side and others, each with this side on the left. */
  record Link(List<Expression> sources, List<Comparison> pairs) {
    List<Expression> own() {
      return pairs.stream().map(Comparison::left).toList();
    }

    List<Expression> other() {
      return pairs.stream().map(Comparison::right).toList();
    }
  }

  final BitSet slots;
  final boolean optional;
  final Pipeline pipeline;

  /** For an optional member or a subquery, the terms of its condition that read other rows. */
  final List<Expression> on;

  private final Pipelines pipelines;
  private final Map<List<Comparison>, JoinIndex> indexes = new HashMap<>();
  private @Nullable Table table;

  JoinSide(
      Pipelines pipelines,
      Relation relation,
      boolean optional,
      List<Expression> on,
      BitSet needed) {
    this.pipelines = pipelines;
    this.optional = optional;
    this.on = on;
    slots = Slots.defined(relation);
    pipeline = pipelines.of(relation, needed);
  }

  void collect(BitSet needed) {
    table =
        pipeline.collect(Slots.intersection(needed, slots), pipelines.kernels, pipelines.allowance);
  }

  Table table() {
    return Objects.requireNonNull(table);
  }

  /** The share of the source's rows that its conditions left. */
  double share() {
    return table().size() / Math.max(1, pipeline.rows());
  }

  /** Finds the conditions that equate this side's values with those of some other slots. */
  Link link(List<Expression> conditions, BitSet others) {
    Link link = new Link(new ArrayList<>(), new ArrayList<>());
    for (Expression condition : conditions) {
      if (condition instanceof Comparison pair
          && pair.operator() == Comparison.Operator.EQUAL
          && !Kernels.isSerial(pair)) {
        Comparison facing = Slots.facing(pair, slots);
        if (facing != null
            && !Slots.read(facing.left()).isEmpty()
            && Slots.containsAll(others, Slots.read(facing.right()))) {
          link.sources().add(pair);
          link.pairs().add(facing);
        }
      }
    }
    return link;
  }

  JoinIndex index(Link link) {
    return indexes.computeIfAbsent(
        link.pairs(),
        pairs ->
            new JoinIndex(
                table(),
                compile(link.own()),
                pairs.stream().map(Comparison::ordering).toList(),
                pipelines.allowance));
  }

  /** Gives, for each row of a batch of the other side, its first match here or -1. */
  Function<Batch, int[]> finder(Link link) {
    return index(link).finder(compile(link.other()));
  }

  /** The terms of {@link #on} that a link leaves to be tested. */
  List<Filter> rest(Link link) {
    return on.stream()
        .filter(each -> !link.sources().contains(each))
        .map(pipelines.kernels.filters()::compile)
        .toList();
  }

  /** Joins another pipeline's rows with this side's; {@code outer} is as in {@link Probe.Plan}. */
  void joinTo(Pipeline rows, Link link, @Nullable Filter outer) {
    Probe.Plan plan = new Probe.Plan(table(), index(link), finder(link), outer);
    if (outer == null) {
      skipBlocks(rows, link);
    }
    rows.add(batches -> new Probe(plan, batches), false);
  }

  /** Drops the rows of another pipeline that have no match on this side. */
  void sift(Pipeline rows, Link link) {
    Function<Batch, int[]> finder = finder(link);
    skipBlocks(rows, link);
    rows.add(
        batches -> batches.map(batch -> batch.keep(Rows.notNegative(finder.apply(batch)))), false);
  }

  private void skipBlocks(Pipeline rows, Link link) {
    if (!link.pairs().isEmpty() && KeyCoder.isOwnCode(link.pairs().get(0).ordering())) {
      rows.skipBlocks(link.other().get(0), form -> index(link).bounds());
    }
  }

  private List<Kernel> compile(List<Expression> values) {
    return values.stream().map(pipelines.kernels::compile).toList();
  }
}
