package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TypeMerger;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.WindowSyntax;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.WindowCall;
import io.mzmysql.sql.tree.WindowCall.Function;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Collects the window functions of one SELECT while its clauses are bound. */
final class Windows {
  private record Order(List<Expression> partition, List<OrderKey> keys) {}

  private final Environment environment;
  private final Map<String, WindowSyntax> named = new HashMap<>();
  private final BitSet results = new BitSet();
  private Map<Order, List<WindowCall>> calls = new LinkedHashMap<>();

  Windows(Environment environment, List<Map.Entry<String, WindowSyntax>> definitions) {
    this.environment = environment;
    for (Map.Entry<String, WindowSyntax> each : definitions) {
      if (named.put(NameCase.INSENSITIVE.fold(each.getKey()), each.getValue()) != null) {
        throw new SqlError(3591, "HY000", "Window '%s' is defined twice.".formatted(each.getKey()));
      }
    }
  }

  boolean exist() {
    return !calls.isEmpty();
  }

  /** The slots of the functions' results. */
  BitSet results() {
    return results;
  }

  boolean areReadBy(Expression value) {
    return Slots.read(value).intersects(results);
  }

  Expression bind(Syntax.Over over, Scope scope) {
    WindowSyntax window = inherit(over.window(), 0);
    ExpressionBinder keys = scope.forWindow("window order by").binder();
    // A RANGE frame measures in local time.
    boolean byRange = window.extent() != null && !window.extent().rows();
    UnaryOperator<Expression> sortKey = byRange ? keys.instants()::unambiguous : keys::sortKey;
    var order =
        new Order(
            window.partition().stream().map(each -> keys.sortKey(key(each, keys))).toList(),
            window.order().stream()
                .map(
                    o ->
                        new OrderKey(
                            JsonOrder.inWindow(sortKey.apply(key(o.value(), keys))),
                            o.descending()))
                .toList());
    ExpressionBinder binder = scope.withoutWindows().binder();
    var frame = new WindowFrame(window.extent(), order.keys(), binder);
    if (over.function() instanceof Syntax.Aggregate aggregate) {
      if (aggregate.name().equals("JSON_ARRAYAGG")) {
        MariaDb.refuse("JSON_ARRAYAGG as a window function", environment.settings());
      }
      if (aggregate.distinct() || aggregate.name().equals("GROUP_CONCAT")) {
        throw SqlError.unsupported("DISTINCT or GROUP_CONCAT as a window function");
      }
      return Groups.call(aggregate, binder)
          .rewrite(
              node ->
                  node instanceof Aggregate
                      ? add(order, frame.call(slotFor(node), Function.AGGREGATE, List.of(node)))
                      : null);
    }
    var call = (Syntax.Call) over.function();
    MariaDb.checkWindow(call, window, binder.settings());
    List<Expression> arguments = binder.admit(call.name(), binder.bindAll(call.arguments()));
    Expression result = add(order, function(Function.valueOf(call.name()), arguments, frame));
    return MariaDb.result(call.name(), arguments, result, binder.settings());
  }

  private Expression key(Syntax syntax, ExpressionBinder binder) {
    Expression key = binder.bind(syntax);
    if (syntax instanceof Syntax.Constant && key.type().isInteger()) {
      throw new SqlError(
          3592,
          "HY000",
          "Window: ORDER BY or PARTITION BY uses legacy position indication which is not"
              + " supported, use expression.");
    }
    if (areReadBy(key)) {
      throw new SqlError(
          3595, "HY000", "You cannot nest a window function in the specification of a window.");
    }
    return key;
  }

  private WindowSyntax inherit(WindowSyntax window, int depth) {
    String name = window.base();
    if (name == null) {
      return window;
    }
    WindowSyntax definition = named.get(NameCase.INSENSITIVE.fold(name));
    if (definition == null) {
      throw new SqlError(3579, "HY000", "Window name '%s' is not defined.".formatted(name));
    }
    if (depth > named.size()) {
      throw new SqlError(3580, "HY000", "There is a circularity in the window dependency graph.");
    }
    WindowSyntax base = environment.binding().nested(() -> inherit(definition, depth + 1));
    if (window.bare()) {
      return base;
    }
    if (!window.partition().isEmpty()) {
      throw new SqlError(
          3581, "HY000", "A window which depends on another cannot define partitioning.");
    }
    if (base.extent() != null) {
      throw new SqlError(
          3582,
          "HY000",
          "Window '%s' has a frame definition, so cannot be referenced by another window."
              .formatted(name));
    }
    if (!window.order().isEmpty() && !base.order().isEmpty()) {
      throw new SqlError(
          3583,
          "HY000",
          "A window cannot inherit '%s' since both contain an ORDER BY clause.".formatted(name));
    }
    List<Syntax.Order> order = window.order().isEmpty() ? base.order() : window.order();
    return new WindowSyntax(null, false, base.partition(), order, window.extent());
  }

  private WindowCall function(Function function, List<Expression> arguments, WindowFrame frame) {
    checkArguments(function, arguments);
    Binding binding = environment.binding();
    return switch (function) {
      case PERCENT_RANK, CUME_DIST ->
          frame.call(binding.slot(MySqlType.DOUBLE, false), function, arguments);
      case LAG, LEAD -> neighbour(function, arguments, frame);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {
        var stored = new ArrayList<>(arguments);
        stored.set(0, Conversions.stored(environment.unlabelled(arguments.get(0))));
        yield frame.call(binding.slot(stored.get(0).type(), true), function, stored);
      }
      default -> frame.call(binding.slot(MySqlType.BIGINT_UNSIGNED, false), function, arguments);
    };
  }

  private WindowCall neighbour(Function function, List<Expression> arguments, WindowFrame frame) {
    Expression value = arguments.get(0);
    Expression distance = arguments.size() > 1 ? arguments.get(1) : Literal.of(1);
    Expression fallback = arguments.size() > 2 ? arguments.get(2) : Literal.NULL;
    MySqlType type =
        TypeMerger.merge(List.of(value, fallback), function.name(), environment.settings()).type();
    return frame.call(
        environment.binding().slot(type, value.nullable() || fallback.nullable()),
        function,
        List.of(Conversions.to(value, type), distance, Conversions.to(fallback, type)));
  }

  private static void checkArguments(Function function, List<Expression> arguments) {
    int count = arguments.size();
    boolean valid =
        switch (function) {
          case NTILE -> count == 1 && isAtLeast(arguments.get(0), 1);
          case LAG, LEAD ->
              count == 1 || ((count == 2 || count == 3) && isAtLeast(arguments.get(1), 0));
          case FIRST_VALUE, LAST_VALUE -> count == 1;
          case NTH_VALUE -> count == 2 && isAtLeast(arguments.get(1), 1);
          default -> count == 0;
        };
    if (!valid) {
      throw SqlError.wrongArguments(function.name().toLowerCase(Locale.ROOT));
    }
  }

  static boolean isAtLeast(Expression count, long least) {
    return count.type().isInteger()
        && count instanceof Literal literal
        && literal.value() instanceof Long value
        && value >= least;
  }

  private Slot slotFor(Expression value) {
    return environment.binding().slotFor(value);
  }

  private Slot add(Order order, WindowCall call) {
    calls.computeIfAbsent(order, key -> new ArrayList<>()).add(call);
    results.set(call.slot().index());
    return call.slot();
  }

  /** Changes every expression that the windows evaluate. */
  void map(UnaryOperator<Expression> change) {
    Map<Order, List<WindowCall>> changed = new LinkedHashMap<>();
    calls.forEach(
        (order, functions) -> {
          List<OrderKey> keys =
              order.keys().stream()
                  .map(k -> new OrderKey(change.apply(k.value()), k.descending()))
                  .toList();
          changed
              .computeIfAbsent(
                  new Order(order.partition().stream().map(change).toList(), keys),
                  key -> new ArrayList<>())
              .addAll(functions.stream().map(call -> call.map(change)).toList());
        });
    calls = changed;
  }

  Relation over(Relation input) {
    Relation rows = input;
    for (Map.Entry<Order, List<WindowCall>> each : calls.entrySet()) {
      Order order = each.getKey();
      rows =
          new Relation.Window(rows, order.partition(), order.keys(), List.copyOf(each.getValue()));
    }
    return rows;
  }
}
