package io.mzmysql.sql.bind;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.bind.SelectList.Item;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last steps of a SELECT: its values, DISTINCT and ORDER BY. */
final class Result {
  private static final int INT_LENGTH = 10;

  private final Environment environment;
  private final List<Item> items;
  private final List<Expression> values;
  private final List<OrderKey> order;

  Result(Environment environment, List<Item> items, List<Expression> values, List<OrderKey> order) {
    this.environment = environment;
    this.items = items;
    this.values = new ArrayList<>(values);
    this.order = new ArrayList<>(order);
  }

  void regroup(GroupCheck check) {
    for (int i = 0; i < values.size(); i++) {
      values.set(i, check.regroup(values.get(i), "SELECT list", i));
    }
    if (check.aggregation().keys().isEmpty()) {
      order.clear();
    }
    for (int i = 0; i < order.size(); i++) {
      OrderKey key = order.get(i);
      order.set(
          i, new OrderKey(check.regroup(key.value(), "ORDER BY clause", i), key.descending()));
    }
  }

  void storeKey(Definition key) {
    Slot slot = key.slot();
    MySqlType narrow = storedType(slot.type());
    if (!(key.value() instanceof Slot) && narrow != null) {
      values.replaceAll(
          value -> value.equals(slot) ? new Slot(slot.index(), narrow, slot.nullable()) : value);
    }
  }

  /** Stores the expressions that do not wait for the results of aggregates or windows. */
  void storeValues(BitSet results) {
    values.replaceAll(
        value -> {
          MySqlType narrow = storedType(value.type());
          boolean stored =
              !(value instanceof Slot)
                  && !value.constant()
                  && !Slots.read(value).intersects(results);
          return stored && narrow != null ? Conversions.to(value, narrow) : value;
        });
  }

  /** A temporary table holds a short integer expression, YEAR() too, as an INT. */
  private static @Nullable MySqlType storedType(MySqlType type) {
    boolean year = type.kind() == MySqlType.Kind.YEAR;
    return year || (type.kind() == MySqlType.Kind.BIGINT && type.length() < INT_LENGTH)
        ? MySqlType.integer(MySqlType.Kind.INT, year || type.unsigned()).withLength(type.length())
        : null;
  }

  List<OrderKey> order() {
    return order;
  }

  void map(UnaryOperator<Expression> change) {
    values.replaceAll(change);
    order.replaceAll(key -> new OrderKey(change.apply(key.value()), key.descending()));
  }

  Rows over(Relation input, boolean distinct, boolean simple, From from, Relation tables) {
    boolean mergeable = simple && values.stream().noneMatch(Result::isCorrelated);
    order.removeIf(key -> key.value().constant());
    if (!distinct && !environment.settings().dialect().isMariaDb()) {
      values.replaceAll(SentBytes::checked);
    }
    Relation rows = evaluateEarly(input, distinct);
    if (distinct) {
      List<Expression> keys =
          Stream.concat(values.stream(), values.stream().map(environment.binding().instants::key))
              .distinct()
              .toList();
      checkOrderIsSelected(keys, tables, from);
      rows = new Relation.Distinct(rows, values.stream().distinct().toList());
    }
    if (!order.isEmpty()) {
      rows = new Relation.Sort(rows, JsonOrder.of(order));
    }
    var columns = new ArrayList<Column>();
    for (Item item : items) {
      Expression value = values.get(item.place());
      columns.add(new Column(item.label(), () -> value, true, false, item.origin()));
    }
    return new Rows(rows, columns, mergeable);
  }

  private static boolean isCorrelated(Expression value) {
    return value.contains(node -> node instanceof Subquery subquery && !subquery.free().isEmpty());
  }

  /** What is compared or sorted must be the value that is shown. The rest can wait for LIMIT. */
  private Relation evaluateEarly(Relation input, boolean all) {
    List<Expression> keys = OrderKey.values(order);
    Map<Expression, Expression> slots = new HashMap<>();
    var definitions = new ArrayList<Definition>();
    for (int i = 0; i < values.size(); i++) {
      Expression value = values.get(i);
      if (!(value instanceof Slot) && !value.constant() && (all || keys.contains(value))) {
        // A sort compares the digits that are shown, and an enclosing query still sees the others.
        boolean keepsDigits = !all && value instanceof Rounded;
        Expression held =
            all ? Conversions.stored(value) : keepsDigits ? value.children().get(0) : value;
        Definition definition = environment.binding().define(held);
        Expression read = keepsDigits ? new Rounded(definition.slot()) : definition.slot();
        definitions.add(definition);
        slots.putIfAbsent(value, read);
        values.set(i, read);
      }
    }
    if (all) {
      definitions.forEach(this::storeKey);
    }
    if (definitions.isEmpty()) {
      return input;
    }
    order.replaceAll(key -> new OrderKey(key.value().rewrite(slots::get), key.descending()));
    return new Relation.Projection(input, definitions);
  }

  private void checkOrderIsSelected(List<Expression> selected, Relation rows, From from) {
    if (!environment.settings().sqlMode().has(Flag.ONLY_FULL_GROUP_BY)) {
      return;
    }
    for (int i = 0; i < order.size(); i++) {
      BitSet unselected = Slots.intersection(Slots.read(order.get(i).value()), Slots.defined(rows));
      unselected.andNot(Slots.read(selected));
      if (!unselected.isEmpty()) {
        throw new SqlError(
            3065,
            "HY000",
            ("Expression #%d of ORDER BY clause is not in SELECT list, references column '%s' which"
                    + " is not in SELECT list; this is incompatible with DISTINCT")
                .formatted(i + 1, from.nameOf(unselected.nextSetBit(0))));
      }
    }
  }
}
