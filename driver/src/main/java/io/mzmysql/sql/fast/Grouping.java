package io.mzmysql.sql.fast;

import io.mzmysql.replication.mirror.MirroredIndex;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.store.KeyPart;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs an aggregation or DISTINCT. Keys and arguments are evaluated on any thread, and folded in on
 * one.
 */
final class Grouping {
  private record Input(Batch batch, long[][] keys, List<Fold.Input> arguments) {}

  private final Pipeline input;
  private final List<Expression> keys;
  private final List<Kernel> keyCodes = new ArrayList<>();
  private final List<Definition> aggregates;
  private final List<Fold> folds = new ArrayList<>();
  private final Pipelines pipelines;

  /** The slots that keep the values of each group's first row. */
  private final BitSet carried;

  private Grouping(
      Pipelines pipelines,
      Pipeline input,
      List<Expression> keys,
      List<Definition> aggregates,
      BitSet carried) {
    this.pipelines = pipelines;
    this.input = input;
    this.keys = keys;
    this.aggregates = aggregates;
    this.carried = carried;
    for (Expression key : keys) {
      KeyCoder coder = new KeyCoder(Ordering.of(key.type()), pipelines.allowance);
      keyCodes.add(coder.adding(pipelines.kernels.compile(key)));
    }
    aggregates.forEach(
        each ->
            folds.add(Fold.of((Aggregate) each.value(), pipelines.kernels, pipelines.allowance)));
  }

  static Grouping of(Pipelines pipelines, Relation.Aggregation aggregation, BitSet needed) {
    return by(List.copyOf(Definition.slots(deciding(aggregation))), pipelines, aggregation, needed);
  }

  /** Groups by only some of the keys, given as their slots. */
  static Grouping by(
      List<Expression> keys, Pipelines pipelines, Relation.Aggregation aggregation, BitSet needed) {
    List<Definition> aggregates =
        aggregation.aggregates().stream().filter(each -> needed.get(each.slot().index())).toList();

    BitSet own =
        Slots.union(
            Slots.defined(aggregation.input()), Slots.read(Definition.slots(aggregation.keys())));
    BitSet carried = Slots.intersection(needed, own);
    BitSet read = Slots.union(carried, Slots.read(Definition.values(aggregates)));
    read.or(Slots.read(keys));
    Pipeline input = pipelines.project(aggregation.input(), aggregation.keys(), read);
    return new Grouping(pipelines, input, keys, aggregates, carried);
  }

  static Grouping of(Pipelines pipelines, Relation.Distinct distinct, BitSet needed) {
    BitSet carried = Slots.intersection(needed, Slots.defined(distinct));
    Pipeline input =
        pipelines.of(distinct.input(), Slots.union(carried, Slots.read(distinct.keys())));
    return new Grouping(pipelines, input, distinct.keys(), List.of(), carried);
  }

  /** The keys, less the columns of a table whose primary key is among them. */
  private static List<Definition> deciding(Relation.Aggregation aggregation) {
    BitSet grouped =
        Slots.read(
            Definition.values(aggregation.keys()).stream().filter(Slot.class::isInstance).toList());
    BitSet implied = new BitSet();
    findImplied(aggregation.input(), grouped, implied);
    return aggregation.keys().stream()
        .filter(key -> !(key.value() instanceof Slot slot && implied.get(slot.index())))
        .toList();
  }

  private static void findImplied(Relation relation, BitSet grouped, BitSet implied) {
    if (relation instanceof Relation.Join) {
      relation.inputs().forEach(input -> findImplied(input, grouped, implied));
    } else if (relation instanceof Relation.TableScan scan && Pipelines.handles(scan)) {
      MirroredIndex key = scan.table().knownLayout().key();
      Set<Integer> missing =
          new HashSet<>(
              key == null ? List.of(-1) : key.parts().stream().map(KeyPart::column).toList());
      BitSet others = new BitSet();
      for (Relation.Read read : scan.columns()) {
        if (!(grouped.get(read.slot().index()) && missing.remove(read.position()))) {
          others.set(read.slot().index());
        }
      }
      if (missing.isEmpty()) {
        implied.or(others);
      }
    }
  }

  Table run() {
    List<Kernel> firsts = pipelines.kernels.slots(carried);
    Table.Builder firstRows = new Table.Builder(carried.stream().toArray(), pipelines.allowance);
    int width = keys.stream().mapToInt(key -> key.nullable() ? 2 : 1).sum();
    KeyTable groups = new KeyTable(width, pipelines.allowance);
    boolean serial = Definition.values(aggregates).stream().anyMatch(Kernels::isSerial);
    try (Pipeline.Results<Input> inputs = input.start(this::prepare, serial)) {
      for (Input next = inputs.next(); next != null; next = inputs.next()) {
        int known = groups.size();
        int[] numbers =
            width == 0 && known == 1
                ? new int[next.batch().size()]
                : groups.add(next.keys(), next.batch().size());
        if (groups.size() > known) {
          Batch opening = next.batch().keep(KeyTable.firstRows(numbers, known));
          firstRows.add(Kernel.evaluateAll(firsts, opening), opening.size());
        }
        next.arguments().forEach(argument -> argument.addTo(numbers, groups.size()));
      }
    }
    carried.stream().forEach(pipelines.kernels::forget);
    return results(firstRows.build());
  }

  private Input prepare(Batch batch) {
    return new Input(
        batch,
        KeyCoder.longsWithNulls(Kernel.evaluateAll(keyCodes, batch), keys),
        folds.stream().map(fold -> fold.prepare(batch)).toList());
  }

  private Table results(Table firstRows) {
    Map<Integer, Values> columns = new HashMap<>(firstRows.columns());
    int size = firstRows.size();
    if (size == 0 && keys.isEmpty()) {
      columns.replaceAll((slot, none) -> none.select(new int[] {-1}));
      size = 1;
    }
    for (int i = 0; i < folds.size(); i++) {
      columns.put(aggregates.get(i).slot().index(), folds.get(i).results(size));
    }
    return new Table(columns, size);
  }
}
