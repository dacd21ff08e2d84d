package io.mzmysql.sql.bind;

import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.sql.expr.Between;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.InList;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Aggregation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.TableScan;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells where MySQL would use a temporary table for one SELECT, and where an index, since both
 * change values: see {@link InnerDigits} and {@link Labels}. MySQL decides by cost; this follows
 * its usual choice, taking for the first table read the smallest one that has a condition of its
 * own, or else the smallest of all.
 */
final class UpstreamPlan {
  private static final Set<String> NEED_SORTED_ROWS =
      Set.of("GROUP_CONCAT", "JSON_ARRAYAGG", "JSON_OBJECTAGG");

  private final Join join;
  private final @Nullable TableScan first;

  /** Of two tables of one size, MySQL starts from the one that has the group keys. */
  UpstreamPlan(Join join, List<Expression> keys) {
    this.join = join;
    first = leader(join, Slots.read(keys)) instanceof TableScan scan ? scan : null;
  }

  private static @Nullable Relation leader(Join join, BitSet keys) {
    List<Relation> required = required(join);
    if (required.size() < 2 || !required.stream().allMatch(TableScan.class::isInstance)) {
      return required.isEmpty() ? null : required.get(0);
    }
    return Collections.min(
        required,
        Comparator.<Relation, Boolean>comparing(table -> !isFiltered(table, join))
            .thenComparingLong(table -> ((TableScan) table).table().history().rowsCopied())
            .thenComparing(table -> !Slots.containsAll(Slots.defined(table), keys)));
  }

  private static List<Relation> required(Join join) {
    return join.members().stream()
        .filter(member -> !member.optional())
        .map(Relation.Member::relation)
        .toList();
  }

  private static boolean isFiltered(Relation table, Join join) {
    BitSet own = Slots.defined(table);
    return join.conjuncts().stream()
        .anyMatch(
            test ->
                !test.constant()
                    && !isFilteredSubquery(test)
                    && Slots.containsAll(own, Slots.read(test)));
  }

  /** MySQL joins the tables of an IN or EXISTS, and may start from one that has a condition. */
  private static boolean isFilteredSubquery(Expression test) {
    return test instanceof Subquery inner
        && inner.exists()
        && inner.relation() instanceof Join tables
        && required(tables).stream()
            .anyMatch(table -> table instanceof TableScan && isFiltered(table, tables));
  }

  /** Whether it keeps the groups in a table, rather than finishing one after the other. */
  boolean groupsInTable(Aggregation groups) {
    return mayGroupInTable(groups)
        && (first == null || !followsIndex(Definition.values(groups.keys()), first));
  }

  /** Whether {@link #groupsInTable} rests on which table of the join is read first. */
  boolean joinOrderDecidesGrouping(Aggregation groups) {
    List<Expression> keys = Definition.values(groups.keys());
    List<Relation> tables = required(join);
    return mayGroupInTable(groups)
        && tables.size() > 1
        && tables.stream()
            .anyMatch(table -> table instanceof TableScan scan && followsIndex(keys, scan));
  }

  private static boolean mayGroupInTable(Aggregation groups) {
    boolean needsOrder =
        !groups.rollup().isEmpty()
            || groups.aggregates().stream()
                .map(each -> (Aggregate) each.value())
                .anyMatch(call -> call.distinct() || NEED_SORTED_ROWS.contains(call.name()));
    return !groups.keys().isEmpty() && !needsOrder;
  }

  /** It stores a selected subquery to sort by it, so as to run it only once. */
  static boolean sortsSelectedSubquery(List<Expression> items, List<OrderKey> order) {
    return OrderKey.values(order).stream()
        .anyMatch(key -> items.contains(key) && key.contains(Subquery.class::isInstance));
  }

  /** Whether finished groups have to be sorted again. */
  static boolean sortsAgain(Aggregation groups, List<OrderKey> order) {
    List<Expression> keys = OrderKey.values(order).stream().filter(key -> !key.constant()).toList();
    if (keys.isEmpty() || groups.keys().isEmpty()) {
      return false;
    }
    return !groups.rollup().isEmpty() || !Definition.slots(groups.keys()).containsAll(keys);
  }

  /**
   * Whether it sorts joined rows, rather than one table before the join. It starts from the table
   * to sort, unless a condition draws it to another.
   */
  boolean sortsJoinedRows(List<OrderKey> order) {
    boolean drawnToSubquery = join.conjuncts().stream().anyMatch(UpstreamPlan::isFilteredSubquery);
    if ((join.members().size() < 2 && !drawnToSubquery) || order.isEmpty()) {
      return false;
    }
    BitSet keys = Slots.read(OrderKey.values(order));
    List<Relation> tables = required(join);
    Relation sorted =
        tables.stream()
            .filter(table -> Slots.containsAll(Slots.defined(table), keys))
            .findFirst()
            .orElse(null);
    return sorted == null
        || (!isFiltered(sorted, join)
            && (drawnToSubquery
                || tables.stream().anyMatch(table -> isFiltered(table, join) && !isOneRow(table))));
  }

  /** MySQL reads a row that a unique key names before it plans the rest. */
  private boolean isOneRow(Relation table) {
    if (!(table instanceof TableScan scan)) {
      return false;
    }
    List<String> fixed = fixedColumns(scan);
    return scan.table().knownLayout().definition().indexes().stream()
        .anyMatch(
            index ->
                index.unique()
                    && index.parts().stream().allMatch(part -> fixed.contains(part.text())));
  }

  private List<String> fixedColumns(TableScan scan) {
    return join.conjuncts().stream()
        .filter(
            test -> test instanceof Comparison pair && pair.operator() == Comparison.Operator.EQUAL)
        .map(test -> filteredColumn(test, scan))
        .toList();
  }

  /** MySQL takes the MIN or MAX of a whole table from the end of an index, if one has it there. */
  Aggregation withIndexedExtremes(Aggregation groups) {
    if (first == null || !groups.keys().isEmpty() || join.members().size() > 1) {
      return groups;
    }
    List<Definition> aggregates =
        groups.aggregates().stream()
            .map(
                each ->
                    Labels.extremeOf(each.value()) != null
                            && endsIndex(Labels.column(each.value()), first)
                        ? new Definition(each.slot(), Labels.byPosition((Aggregate) each.value()))
                        : each)
            .toList();
    return new Aggregation(groups.input(), groups.keys(), aggregates, groups.rollup());
  }

  /** Whether the conditions fix just the columns that some index has before this one. */
  private boolean endsIndex(Expression column, TableScan scan) {
    List<String> fixed = fixedColumns(scan);
    int count = fixed.size();
    return count == join.conjuncts().size()
        && orderedIndexes(scan).stream()
            .anyMatch(
                index ->
                    index.size() > count
                        && fixed.containsAll(index.subList(0, count))
                        && index.get(count).equals(columnName(column, scan)));
  }

  private static List<List<String>> orderedIndexes(TableScan scan) {
    return scan.table().knownLayout().definition().indexes().stream()
        .filter(index -> index.ordered() && index.visible())
        .map(index -> index.parts().stream().map(IndexDefinition.Part::text).toList())
        .toList();
  }

  /** Whether an index has the order, and no condition draws MySQL to another index. */
  private boolean followsIndex(List<Expression> keys, TableScan scan) {
    List<String> wanted = keys.stream().map(key -> columnName(key, scan)).toList();
    List<String> filtered =
        join.conjuncts().stream().map(test -> filteredColumn(test, scan)).toList();
    List<List<String>> indexes = orderedIndexes(scan);
    boolean narrowed = indexes.stream().anyMatch(index -> filtered.contains(index.get(0)));
    for (List<String> index : indexes) {
      var rest = new ArrayList<>(index);
      rest.removeIf(column -> filtered.contains(column) && !wanted.contains(column));
      if ((!narrowed || filtered.contains(index.get(0)))
          && rest.size() >= wanted.size()
          && rest.subList(0, wanted.size()).equals(wanted)) {
        return true;
      }
    }
    return false;
  }

  private static String filteredColumn(Expression test, TableScan scan) {
    boolean ranges =
        test instanceof Comparison || test instanceof Between || test instanceof InList;
    List<Expression> varying = test.children().stream().filter(each -> !each.constant()).toList();
    return ranges && varying.size() == 1 ? columnName(varying.get(0), scan) : "";
  }

  /** Empty unless the value is a column of the table. */
  private static String columnName(Expression value, TableScan scan) {
    if (!(value instanceof Slot slot)) {
      return "";
    }
    TableLayout layout = scan.table().knownLayout();
    return scan.columns().stream()
        .filter(read -> read.slot().index() == slot.index() && read.position() >= 0)
        .map(read -> layout.columns().get(read.position()).name())
        .findFirst()
        .orElse("");
  }
}
