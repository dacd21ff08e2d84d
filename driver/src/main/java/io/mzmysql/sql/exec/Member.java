package io.mzmysql.sql.exec;

import static java.util.Objects.requireNonNull;

import io.mzmysql.sql.exec.Step.Estimate;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One member of a join, and the best way to read it once some others have been read. */
final class Member {
  private static final double HASH_ROW_COST = 3;
  private static final double SUBQUERY_COST = 20;

  /** Scanning more rows again is better than keeping them, unless a key picks among them. */
  private static final double MOST_KEPT_ROWS = 50_000;

  /**
   * A way to read the member, with every condition that can then be evaluated.
   *
   * @param each the estimate for one row of the members before it
   * @param setUp the cost that comes only once
   */
  record Way(Estimate each, double setUp, Supplier<Step> steps) {
    Estimate over(double outerRows) {
      return new Estimate(outerRows * each.rows(), setUp + Math.max(1, outerRows) * each.cost());
    }
  }

  private record Situation(BitSet before, boolean first, List<OrderKey> order) {}

  private final int number;
  private final BitSet own;
  private final BitSet carried;
  private final boolean rerun;
  private final boolean independent;
  private final List<Conjunct> conjuncts;
  private final BitSet neighbours = new BitSet();
  private final @Nullable TableAccess table;
  private final @Nullable Step derived;
  private final Map<Situation, Way> ways = new HashMap<>();

  /** The join is rerun if it is read again for each row of something outside it. */
  Member(
      Planner planner,
      int number,
      Relation.Member member,
      List<Conjunct> all,
      BitSet needed,
      boolean rerun,
      LongSupplier wanted) {
    Relation relation = member.relation();
    this.number = number;
    this.rerun = rerun;
    own = Slots.defined(relation);
    carried = Slots.intersection(own, needed);
    independent = Slots.free(relation).isEmpty();
    conjuncts = all.stream().filter(each -> each.members().get(number)).toList();
    conjuncts.forEach(each -> neighbours.or(each.members()));
    if (relation instanceof Relation.TableScan scan && !member.optional()) {
      table = new TableAccess(planner.run, scan, carried, conjuncts);
      derived = null;
    } else {
      Step rows = planner.plan(relation, carried, wanted);
      table = null;
      derived = member.optional() ? new OptionalStep(rows, carried) : rows;
    }
  }

  /** Whether it can be read in this order without sorting. */
  boolean canGive(List<OrderKey> order) {
    return table != null && table.best(ready(new BitSet()), order) != null;
  }

  Way way(BitSet before, List<OrderKey> order) {
    return ways.computeIfAbsent(
        new Situation(Slots.intersection(before, neighbours), before.isEmpty(), order),
        this::choose);
  }

  private List<Conjunct> ready(BitSet before) {
    var known = (BitSet) before.clone();
    known.set(number);
    return conjuncts.stream().filter(each -> Slots.containsAll(known, each.members())).toList();
  }

  private Way choose(Situation situation) {
    List<Conjunct> ready = ready(situation.before);
    boolean repeated = independent && (rerun || !situation.first);
    if (table == null) {
      Step rows = requireNonNull(derived);
      var source = new Way(rows.estimate, 0, () -> rows);
      return repeated ? kept(source, List.of(), ready) : filtered(source, List.of(), ready);
    }
    Access access = requireNonNull(table.best(ready, situation.order));
    var source = new Way(access.estimate(), 0, () -> table.step(access));
    boolean varies = access.conjuncts().stream().anyMatch(each -> !isLocal(each));
    boolean worthKeeping =
        ready.stream().anyMatch(each -> each.equating(own) != null)
            || (!ready.isEmpty() && access.estimate().rows() < MOST_KEPT_ROWS);
    return repeated && !varies && worthKeeping
        ? kept(source, access.conjuncts(), ready)
        : filtered(source, access.conjuncts(), ready);
  }

  /** The source's estimate has already counted some of the conditions. */
  private static Way filtered(Way source, List<Conjunct> counted, List<Conjunct> conditions) {
    double share = 1;
    for (Conjunct condition : conditions) {
      share *= counted.contains(condition) ? 1 : condition.selectivity();
    }
    double rows =
        Math.max(
            source.each.rows() * share, Math.min(source.each.rows(), 1) * Math.max(share, 0.05));
    List<Expression> tests = conditions.stream().map(Conjunct::test).toList();
    long subqueries = conditions.stream().filter(Conjunct::hasSubquery).count();
    Estimate each = source.each.plusPerRow(SUBQUERY_COST * subqueries).withRows(rows);
    return new Way(each, source.setUp, () -> FilterStep.of(source.steps.get(), tests, each));
  }

  private Way kept(Way source, List<Conjunct> counted, List<Conjunct> ready) {
    Way local = filtered(source, counted, ready.stream().filter(this::isLocal).toList());
    List<Conjunct> joining = ready.stream().filter(each -> !isLocal(each)).toList();
    var equalities = new ArrayList<Comparison>();
    var hashed = new ArrayList<Conjunct>();
    for (Conjunct each : joining) {
      Comparison equality = each.equating(own);
      if (equality != null) {
        equalities.add(equality);
        hashed.add(each);
      }
    }
    double keys = equalities.isEmpty() ? 1 : Math.max(1, Math.pow(source.each.rows(), 0.8));
    double rows = local.each.rows() / keys;
    var each = new Estimate(rows, HASH_ROW_COST + rows);
    Supplier<Step> steps =
        () -> new HashStep(local.steps.get(), equalities, carried, table != null, each);
    return filtered(
        new Way(each, local.each.plusPerRow(HASH_ROW_COST).cost(), steps), hashed, joining);
  }

  private boolean isLocal(Conjunct conjunct) {
    return conjunct.members().cardinality() == 1 && Slots.containsAll(own, conjunct.reads());
  }
}
