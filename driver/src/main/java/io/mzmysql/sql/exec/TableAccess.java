package io.mzmysql.sql.exec;

import io.mzmysql.replication.mirror.MirroredIndex;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.sql.exec.Step.Estimate;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation.Read;
import io.mzmysql.sql.tree.Relation.TableScan;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses how to read one table, from the conditions on it and the store's estimates. */
final class TableAccess {
  private static final double SEEK_COST = 10;
  private static final int MOST_ESTIMATED_RANGES = 20;
  private static final double LEAST_MERGED_COST = 50;
  private static final int MOST_MERGED = 32;

  /** The keys of merged indexes are held on the heap. */
  private static final double MOST_MERGED_ROWS = 100_000;

  private final Run run;
  private final TableScan scan;
  private final TableLayout layout;
  private final List<Read> reads;
  private final BitSet own;
  private final Map<Integer, Integer> positionsBySlot = new HashMap<>();
  private final List<Restriction> restrictions = new ArrayList<>();
  private final Map<List<Integer>, Double> rowsPerPrefix = new HashMap<>();

  TableAccess(Run run, TableScan scan, BitSet needed, List<Conjunct> conjuncts) {
    this.run = run;
    this.scan = scan;
    layout = scan.table().knownLayout();
    reads = scan.columns().stream().filter(read -> needed.get(read.slot().index())).toList();
    scan.columns().forEach(read -> positionsBySlot.put(read.slot().index(), read.position()));
    own = Slots.defined(scan);
    conjuncts.forEach(conjunct -> restrictions.addAll(Restriction.of(conjunct, own)));
  }

  Step step(Access access) {
    return new ScanStep(run, scan, reads, access);
  }

  /** The cheapest way under these conditions that gives the order; null if none gives it. */
  @Nullable Access best(List<Conjunct> conditions, List<OrderKey> order) {
    List<Restriction> usable =
        restrictions.stream().filter(each -> conditions.contains(each.source())).toList();
    Access best = single(usable, order);
    for (Conjunct condition : conditions) {
      if (condition.test() instanceof Or
          && isIndexed()
          && (best == null || best.estimate().cost() > LEAST_MERGED_COST)) {
        best = cheaper(best, merged(condition, order));
      }
    }
    return best;
  }

  private boolean isIndexed() {
    return scan.visibility() == Visibility.LIVE && table().hasIndexes();
  }

  private static @Nullable Access cheaper(@Nullable Access a, @Nullable Access b) {
    return b != null && (a == null || b.estimate().cost() < a.estimate().cost()) ? b : a;
  }

  private @Nullable Access single(List<Restriction> usable, List<OrderKey> order) {
    int indexes = isIndexed() ? layout.indexes().size() : 0;
    Access best = null;
    for (int index = Access.KEY; index < indexes; index++) {
      best = cheaper(best, through(index, usable, order));
    }
    return best;
  }

  /** Finds the keys for each side of an OR through an index of its own, then reads their rows. */
  private @Nullable Access merged(Conjunct either, List<OrderKey> order) {
    Access whole = through(Access.KEY, List.of(), order);
    List<Expression> sides = either.test().children();
    if (whole == null || sides.size() > MOST_MERGED) {
      return null;
    }
    List<Access> alternatives = new ArrayList<>();
    for (Expression side : sides) {
      Access access =
          single(
              Restriction.of(new Conjunct(side, either.reads(), either.members()), own), List.of());
      if (access == null || access.conjuncts().isEmpty()) {
        return null;
      }
      alternatives.add(access);
    }
    double rows = alternatives.stream().mapToDouble(each -> each.estimate().rows()).sum();
    Estimate estimate = new Estimate(rows, (sides.size() + rows) * SEEK_COST + rows);
    return rows > MOST_MERGED_ROWS
        ? null
        : new Access(
            Access.KEY,
            "",
            whole.ranges(),
            whole.reverse(),
            estimate,
            alternatives,
            List.of(either));
  }

  private @Nullable Access through(int index, List<Restriction> usable, List<OrderKey> order) {
    List<KeyPart> parts = orderedParts(index);
    var ranges = new Ranges(parts, layout.columns(), position -> on(position, usable));
    if (index != Access.KEY && order.isEmpty() && ranges.restrictions().isEmpty()) {
      return null;
    }
    List<KeyPart> sorted = continued(index, parts);
    boolean forwards = gives(sorted, order, usable, false);
    if (!forwards && !gives(sorted, order, usable, true)) {
      return null;
    }
    double rows = rows(index, parts, ranges);
    double rowCost = index == Access.KEY || covers(index) ? 1 : SEEK_COST;
    MirroredIndex definition = definition(index);
    return new Access(
        index,
        definition == null ? "" : definition.name(),
        ranges,
        !forwards,
        new Estimate(rows, ranges.count() * SEEK_COST + rows * rowCost),
        List.of(),
        ranges.restrictions().stream().map(Restriction::source).toList());
  }

  private @Nullable MirroredIndex definition(int index) {
    return index == Access.KEY ? layout.key() : layout.indexes().get(index);
  }

  private List<KeyPart> orderedParts(int index) {
    MirroredIndex definition = definition(index);
    return definition == null
        ? List.of()
        : definition.parts().subList(0, definition.orderedParts());
  }

  /** Entries that are equal in a secondary index stand in the order of the key. */
  private List<KeyPart> continued(int index, List<KeyPart> parts) {
    if (index == Access.KEY || parts.size() < layout.indexes().get(index).parts().size()) {
      return parts;
    }
    List<Integer> columns = parts.stream().map(KeyPart::column).toList();
    Stream<KeyPart> rest =
        orderedParts(Access.KEY).stream().filter(part -> !columns.contains(part.column()));
    return Stream.concat(parts.stream(), rest).toList();
  }

  private List<Restriction> on(int position, List<Restriction> usable) {
    return usable.stream().filter(each -> positionOf(each.column()) == position).toList();
  }

  private int positionOf(Slot slot) {
    return positionsBySlot.getOrDefault(slot.index(), Integer.MIN_VALUE);
  }

  /** A column that can have only one value plays no part in an order. */
  private boolean gives(
      List<KeyPart> parts, List<OrderKey> order, List<Restriction> usable, boolean reverse) {
    List<KeyPart> varying = parts.stream().filter(part -> !isFixed(part.column(), usable)).toList();
    int matched = 0;
    for (OrderKey key : order) {
      int position = key.value() instanceof Slot slot ? positionOf(slot) : Integer.MIN_VALUE;
      if (position >= 0 && isFixed(position, usable)) {
        continue;
      }
      KeyPart part = matched < varying.size() ? varying.get(matched++) : null;
      if (part == null
          || part.column() != position
          || (part.descending() != reverse) != key.descending()) {
        return false;
      }
    }
    return true;
  }

  private boolean isFixed(int position, List<Restriction> usable) {
    return new StoredValues(layout.columns().get(position)).hasPoints()
        && on(position, usable).stream()
            .anyMatch(each -> each.isPoints() && each.values().size() == 1);
  }

  private boolean covers(int index) {
    List<Integer> held =
        Stream.concat(layout.indexes().get(index).parts().stream(), layout.schema().key().stream())
            .map(KeyPart::column)
            .toList();
    return reads.stream().allMatch(read -> held.contains(read.position()));
  }

  /** Constants are looked up, with the parameters of the run that the plan is made for. */
  private double rows(int index, List<KeyPart> parts, Ranges ranges) {
    MirroredIndex definition = definition(index);
    if (definition != null
        && definition.unique()
        && ranges.prefixLength() >= definition.parts().size()
        && ranges.restrictions().stream().noneMatch(each -> each.kind() == Restriction.Kind.SAME)) {
      return ranges.count();
    }
    if (ranges.count() <= MOST_ESTIMATED_RANGES
        && ranges.restrictions().stream().allMatch(Restriction::isConstant)) {
      return 1.0 + ranges.evaluate(run, false).stream().mapToLong(r -> estimate(index, r)).sum();
    }
    List<KeyPart> prefix = parts.subList(0, ranges.prefixLength());
    double perPrefix =
        rowsPerPrefix.computeIfAbsent(
            List.of(index, prefix.size()),
            key -> Math.sqrt(sample(index, prefix, false) * sample(index, prefix, true)));
    return ranges.count() * perPrefix * Math.pow(0.35, ranges.boundCount());
  }

  /**
   * How many entries share their first columns with the first or last one that has no NULL there.
   */
  private double sample(int index, List<KeyPart> prefix, boolean last) {
    var nothing = new Row(1);
    nothing.setNull(0);
    KeyRange present =
        prefix.isEmpty() ? KeyRange.ALL : KeyRange.of(new Row(0), nothing, false, null, true);
    RowCursor cursor = ScanStep.cursor(table(), index, present, last, Visibility.LIVE);
    var values = new Row(prefix.size());
    if (!prefix.isEmpty() && !cursor.next()) {
      return 1;
    }
    for (int i = 0; i < prefix.size(); i++) {
      int column = prefix.get(i).column();
      values.set(i, cursor.vector(column), cursor.row(column));
    }
    return Math.max(1, estimate(index, KeyRange.startingWith(values)));
  }

  private long estimate(int index, KeyRange range) {
    return index == Access.KEY
        ? table().estimateRows(range)
        : table().estimateRowsByIndex(index, range);
  }

  private TableView table() {
    return run.snapshot().read(scan.table());
  }
}
