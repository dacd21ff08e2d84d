package io.mzmysql.sql.exec;

import io.mzmysql.sql.exec.Step.Estimate;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.h2.H2Join;
import io.mzmysql.sql.h2.RowSource;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plans a join: tells H2 what each order of the members costs, and builds the one it chooses. */
final class JoinPlanner {
  private static final double MOST_ROWS = 1e15;

  /** A plan this cheap is not worth improving. */
  private static final double SMALL_COST = 500;

  private final Planner planner;
  private final Join join;
  private final BitSet needed;
  private final LongSupplier wanted;
  private final List<Member> members = new ArrayList<>();
  private final List<BitSet> prerequisites = new ArrayList<>();
  private final List<Expression> gates = new ArrayList<>();
  private @Nullable Step unordered;

  JoinPlanner(Planner planner, Join join, BitSet needed, LongSupplier wanted) {
    this.planner = planner;
    this.join = join;
    this.needed = needed;
    this.wanted = wanted;
    List<BitSet> defined = join.inputs().stream().map(Slots::defined).toList();
    List<BitSet> free = join.inputs().stream().map(Slots::free).toList();
    BitSet read = Slots.union(needed, Slots.read(join.conjuncts()));
    for (BitSet slots : free) {
      read.or(slots);
      prerequisites.add(membersOf(slots, defined));
    }
    List<Conjunct> conjuncts = conjuncts(join.conjuncts(), defined);
    boolean rerun = !Slots.free(join).isEmpty();
    boolean passesAll = defined.size() == 1 && conjuncts.isEmpty() && !rerun;
    for (int i = 0; i < defined.size(); i++) {
      members.add(
          new Member(
              planner,
              i,
              join.members().get(i),
              conjuncts,
              read,
              rerun,
              passesAll ? wanted : Planner.ALL_ROWS));
    }
  }

  /** Subqueries come last, being dear. RAND() waits for whole rows, as it does in MySQL. */
  private List<Conjunct> conjuncts(List<Expression> tests, List<BitSet> defined) {
    var conjuncts = new ArrayList<Conjunct>();
    for (Expression test : tests) {
      BitSet reads = Slots.read(test);
      BitSet needs = membersOf(reads, defined);
      if (needs.isEmpty() && !Slots.isRepeatable(test)) {
        needs.set(0, defined.size());
      }
      if (needs.isEmpty()) {
        gates.add(test);
      } else {
        conjuncts.add(new Conjunct(test, reads, needs));
      }
    }
    conjuncts.sort(Comparator.comparing(Conjunct::hasSubquery));
    return conjuncts;
  }

  private static BitSet membersOf(BitSet slots, List<BitSet> defined) {
    var members = new BitSet();
    for (int i = 0; i < defined.size(); i++) {
      members.set(i, defined.get(i).intersects(slots));
    }
    return members;
  }

  /** Plans the join in any order, with a subquery as a member if that is clearly cheaper. */
  Step plan() {
    if (unordered == null) {
      Step best = new Order(-1, List.of()).build();
      double toBeat = best.estimate.first(wanted.getAsLong()).cost() / 2;
      for (Join other : toBeat > SMALL_COST ? SemiJoins.alternatives(join) : List.<Join>of()) {
        Step step =
            new JoinPlanner(planner, other, needed, wanted).new Order(-1, List.of()).build();
        if (step.estimate.cost() < toBeat) {
          best = step;
          toBeat = step.estimate.cost();
        }
      }
      unordered = best;
    }
    return unordered;
  }

  /** Plans the join in an order: by reading one table in it first, or else by the given sort. */
  Step plan(List<OrderKey> keys, long count, UnaryOperator<Step> sort) {
    Step ordered = inIndexOrder(keys, count);
    return ordered != null ? ordered : sort.apply(plan());
  }

  /** Null if no index has the order, or if sorting gives the first so many rows sooner. */
  @Nullable Step inIndexOrder(List<OrderKey> keys, long count) {
    for (int leader = 0; leader < members.size(); leader++) {
      if (prerequisites.get(leader).isEmpty() && members.get(leader).canGive(keys)) {
        Step ordered = new Order(leader, keys).build();
        Estimate other = plan().estimate;
        Estimate own = ordered.estimate.withRows(Math.min(ordered.estimate.rows(), other.rows()));
        return own.first(count).cost() <= other.plusPerRow(SortStep.ROW_COST).cost()
            ? ordered
            : null;
      }
    }
    return null;
  }

  /** The order that H2 is trying, position by position. */
  private final class Order implements H2Join.Members {
    private final int leader;
    private final List<OrderKey> keys;
    private final BitSet[] placed = new BitSet[members.size() + 1];
    private final Estimate[] totals = new Estimate[members.size() + 1];
    private final List<Step> steps = new ArrayList<>();

    /** The leader, unless it is -1, comes first and is read in the order of the keys. */
    Order(int leader, List<OrderKey> keys) {
      this.leader = leader;
      this.keys = keys;
      placed[0] = new BitSet();
      totals[0] = new Estimate(1, 0);
    }

    Step build() {
      Step rows =
          switch (members.size()) {
            case 0 -> ListStep.oneRow(planner.run);
            case 1 -> (Step) place(0, 0);
            default -> new JoinStep(new H2Join(this), steps, totals[members.size()]);
          };
      return FilterStep.gate(rows, gates);
    }

    @Override
    public int count() {
      return members.size();
    }

    @Override
    public double cost(int member, int position) {
      BitSet before = placed[position];
      placed[position + 1] = (BitSet) before.clone();
      placed[position + 1].set(member);
      Estimate total = totals[position];
      boolean possible =
          Slots.containsAll(before, prerequisites.get(member))
              && (position > 0 || leader < 0 || member == leader);
      Estimate added = way(member, position).over(total.rows());
      totals[position + 1] =
          new Estimate(
              Math.min(added.rows(), MOST_ROWS),
              possible ? total.cost() + added.cost() : Double.POSITIVE_INFINITY);
      return totals[position + 1].cost();
    }

    @Override
    public RowSource place(int member, int position) {
      if (Double.isInfinite(cost(member, position))) {
        throw new IllegalStateException("H2 chose an impossible order of a join");
      }
      steps.add(way(member, position).steps().get());
      return steps.get(position);
    }

    private Member.Way way(int member, int position) {
      return members.get(member).way(placed[position], member == leader ? keys : List.of());
    }
  }
}
