package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.Truth;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** WITH ROLLUP, as one grouping for each level. Only the groups are sorted, not the rows. */
final class Rollup {
  /** These take their values in the order of the sorted rows. */
  private static final Set<String> LISTING =
      Set.of("GROUP_CONCAT", "JSON_ARRAYAGG", "JSON_OBJECTAGG");

  private Rollup() {}

  static boolean handles(Relation.Aggregation aggregation) {
    return Slots.isRepeatable(aggregation, List.of())
        && Definition.values(aggregation.aggregates()).stream()
            .noneMatch(each -> LISTING.contains(((Aggregate) each).name()));
  }

  static Table run(Pipelines pipelines, Relation.Aggregation aggregation, BitSet needed) {
    if (needed.intersects(Slots.defined(aggregation.input()))) {
      throw new Unsuitable();
    }
    List<Expression> keys = List.copyOf(Definition.slots(aggregation.keys()));
    BitSet slots = Slots.intersection(needed, Slots.read(aggregation.defines()));
    slots.or(Slots.read(keys));
    slots.or(Slots.read(aggregation.rollup()));
    Table.Builder levels = new Table.Builder(slots.stream().toArray(), pipelines.allowance);
    for (int count = keys.size(); count >= 0; count--) {
      List<Expression> kept = keys.subList(0, count);
      Table groups = Grouping.by(kept, pipelines, aggregation, slots).run();
      if (groups.size() == 0) {
        // Whether no rows have a total depends on the server's series.
        throw new Unsuitable();
      }
      Map<Integer, Values> columns = new HashMap<>(groups.columns());
      for (int key = 0; key < keys.size(); key++) {
        columns.put(aggregation.rollup().get(key).index(), filled(Truth.of(key >= count), groups));
        if (key >= count) {
          columns.put(aggregation.keys().get(key).slot().index(), filled(null, groups));
        }
      }
      levels.add(slots.stream().mapToObj(columns::get).toList(), groups.size());
    }
    return sorted(levels.build(), aggregation);
  }

  private static Values filled(@Nullable Object value, Table like) {
    return Values.of(new Object[] {value}).select(new int[like.size()]);
  }

  /** Each total follows the groups that it sums. */
  private static Table sorted(Table groups, Relation.Aggregation aggregation) {
    Comparator<Integer> order =
        IntStream.range(0, aggregation.keys().size())
            .boxed()
            .flatMap(
                key -> Stream.of(aggregation.rollup().get(key), aggregation.keys().get(key).slot()))
            .map(slot -> by(groups, slot))
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    int[] rows =
        IntStream.range(0, groups.size()).boxed().sorted(order).mapToInt(row -> row).toArray();
    Map<Integer, Values> columns = new HashMap<>(groups.columns());
    columns.replaceAll((slot, values) -> values.select(rows));
    return new Table(columns, rows.length);
  }

  private static Comparator<Integer> by(Table groups, Slot slot) {
    Values values = groups.read(slot.index(), null);
    Comparator<@Nullable Object> order = Comparator.nullsFirst(Ordering.of(slot.type()));
    return (a, b) -> order.compare(values.get(a), values.get(b));
  }
}
