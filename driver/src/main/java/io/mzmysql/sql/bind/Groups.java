package io.mzmysql.sql.bind;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.function.aggregate.Aggregates;
import io.mzmysql.sql.function.aggregate.SortKey;
import io.mzmysql.sql.mariadb.JsonBuilder;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation.Aggregation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the group keys and the aggregates of one SELECT while its clauses are bound. */
final class Groups {
  private final Environment environment;
  private final Names rowNames;
  private final boolean rollup;
  private final List<Definition> keys = new ArrayList<>();
  private final Map<Expression, Slot> keySlots = new HashMap<>();

  /** The UTC value behind each key that is a TIMESTAMP. */
  private final Map<Slot, Slot> utcOfKeys = new LinkedHashMap<>();

  private final BitSet behindKeys = new BitSet();
  private final List<Slot> summedOver = new ArrayList<>();
  private final Map<Expression, Definition> aggregates = new LinkedHashMap<>();

  /** The names are those that the arguments of an aggregate see. */
  Groups(Environment environment, Names rowNames, boolean rollup) {
    this.environment = environment;
    this.rowNames = rowNames;
    this.rollup = rollup;
  }

  boolean exist() {
    return !keys.isEmpty() || !aggregates.isEmpty();
  }

  Slot addKey(Expression value) {
    Slot slot = environment.binding().slotFor(value);
    if (rollup) {
      if (value.constant()) {
        MariaDb.refuse("ROLLUP over a constant", environment.settings());
      }
      slot = new Slot(slot.index(), slot.type(), true, slot.coercibility());
      summedOver.add(environment.binding().slot(MySqlType.BOOLEAN, false));
    }
    Instants instants = environment.binding().instants;
    Slot utc = rollup ? null : instants.of(value);
    keys.add(
        new Definition(
            slot, Conversions.stored(utc == null ? instants.unambiguous(value) : value)));
    keySlots.putIfAbsent(value, slot);
    if (utc != null) {
      utcOfKeys.put(slot, utc);
      behindKeys.set(utc.index());
      instants.offer(slot, () -> utc);
    }
    return keySlots.getOrDefault(value, slot);
  }

  /** What to sort a value by. Of a group, only a key has one instant. */
  Expression sortKey(Expression value) {
    Expression position = environment.binding().labels.sortKey(value);
    if (position != null) {
      return position;
    }
    Instants instants = environment.binding().instants;
    Expression key = instants.key(value);
    return !exist() || isKey(key) || keySlots.containsValue(key) || utcOfKeys.containsValue(key)
        ? key
        : instants.unambiguous(value);
  }

  /** The order of the keys. With ROLLUP, the groups come in it anyway. */
  List<OrderKey> order() {
    return rollup
        ? List.of()
        : keys.stream().map(key -> new OrderKey(sortKey(key.slot()), false)).toList();
  }

  boolean isKey(Expression value) {
    return keySlots.containsKey(value);
  }

  /** The slot of a value that is a key. */
  Expression key(Expression value) {
    return requireNonNull(keySlots.get(value));
  }

  /**
   * The value of a column after grouping. One that stands for an expression is seen to here, since
   * operators may take that expression apart; a plain one is left to {@link GroupCheck}.
   */
  Expression keyFor(Expression column) {
    if (column instanceof Slot || !isKey(column)) {
      return column;
    }
    behindKeys.or(Slots.read(column));
    return rollup ? key(column) : column;
  }

  Names rowNames() {
    return rowNames;
  }

  /** Binds the arguments of aggregates. */
  ExpressionBinder rowBinder(String clause) {
    return Scope.plain(environment, clause, rowNames).binder();
  }

  Expression aggregate(Syntax.Aggregate syntax, ExpressionBinder rows) {
    Expression call = call(syntax, rows);
    if (Slots.read(call)
        .intersects(Slots.read(Definition.slots(List.copyOf(aggregates.values()))))) {
      throw Errors.misplacedAggregate();
    }
    // MariaDB gives the constant itself, also where the join has made it NULL in every row.
    if (keys.isEmpty()
        && (syntax.name().equals("MIN") || syntax.name().equals("MAX"))
        && Slots.read(call).intersects(environment.binding().optionalConstants)) {
      MariaDb.refuse(
          "MIN or MAX of a constant from the optional side of an outer join",
          environment.settings());
    }
    return call.rewrite(
        node ->
            node instanceof Aggregate
                ? aggregates.computeIfAbsent(node, environment.binding()::define).slot()
                : null);
  }

  /** The function as a tree over one or more {@link Aggregate} nodes. */
  static Expression call(Syntax.Aggregate syntax, ExpressionBinder binder) {
    List<Expression> arguments =
        binder.admit(syntax.name(), binder.arguments(syntax.name(), syntax.arguments()));
    Settings settings = binder.settings();
    boolean array = settings.dialect().isMariaDb() && syntax.name().equals("JSON_ARRAYAGG");
    if (!array && !syntax.name().equals("GROUP_CONCAT")) {
      Expression call = Aggregates.call(syntax.name(), arguments, syntax.distinct(), settings);
      return MariaDb.result(syntax.name(), arguments, call, settings);
    }
    var order = new ArrayList<SortKey>();
    for (Syntax.Order item : syntax.order()) {
      int place = binder.place(item.value(), arguments.size());
      Expression key = place < 0 ? binder.bind(item.value()) : arguments.get(place);
      order.add(new SortKey(binder.instants().key(key), item.descending()));
    }
    if (array) {
      Expression text = binder.jsonPieces().text(syntax.arguments().get(0), arguments.get(0));
      return JsonBuilder.around(
          Aggregates.groupConcat(List.of(text), false, order, ",", settings), settings);
    }
    return Aggregates.groupConcat(
        arguments, syntax.distinct(), order, syntax.separator(), settings);
  }

  /** GROUPING: a bit for each argument, the last being the lowest. */
  Expression grouping(List<Expression> arguments) {
    Settings settings = environment.settings();
    if (!rollup && !settings.dialect().hasGroupingSets()) {
      throw Errors.misplacedAggregate();
    }
    Expression bits = Literal.of(0);
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i);
      Expression key = isKey(argument) ? key(argument) : argument;
      int place = Definition.slots(keys).indexOf(key);
      if (place < 0) {
        throw new SqlError(
            3602, "HY000", "Argument #%d of GROUPING function is not in GROUP BY".formatted(i + 1));
      }
      bits = Operators.arithmetic(Arithmetic.Operator.MULTIPLY, bits, Literal.of(2), settings);
      Expression summed = rollup ? summedOver.get(place) : Literal.FALSE;
      bits = Operators.arithmetic(Arithmetic.Operator.ADD, bits, summed, settings);
    }
    return bits;
  }

  Aggregation over(Join input) {
    return new Aggregation(
        input, List.copyOf(keys), List.copyOf(aggregates.values()), List.copyOf(summedOver));
  }

  /** A temporary table holds a TIMESTAMP key by its local time, and sorts it so. */
  OrderKey byLocalTime(OrderKey order) {
    return utcOfKeys.entrySet().stream()
        .filter(key -> key.getValue().equals(order.value()))
        .map(key -> new OrderKey(key.getKey(), order.descending()))
        .findFirst()
        .orElse(order);
  }

  /**
   * Conditions that refuse the groups whose TIMESTAMP keys MySQL treats by accident. Without a
   * temporary table, it merges two instants of one local time only if no other lies between them.
   */
  List<Expression> instantChecks(boolean inTable, boolean windowed) {
    Instants instants = environment.binding().instants;
    var checks = new ArrayList<Expression>();
    utcOfKeys.forEach(
        (key, utc) -> {
          if (windowed) {
            checks.add(Instants.passing(instants.unambiguous(key)));
          } else if (!inTable) {
            checks.add(
                Instants.requireSame(
                    extreme("MIN", utc), extreme("MAX", utc), environment.settings()));
          }
        });
    return checks;
  }

  private Slot extreme(String name, Slot value) {
    Expression call = Aggregates.call(name, List.of(value), false, environment.settings());
    return aggregates.computeIfAbsent(call, environment.binding()::define).slot();
  }

  GroupCheck check(Aggregation aggregation, From from) {
    boolean strict = environment.settings().sqlMode().has(Flag.ONLY_FULL_GROUP_BY);
    return new GroupCheck(
        aggregation, keySlots, strict ? behindKeys : Slots.defined(aggregation), from);
  }
}
