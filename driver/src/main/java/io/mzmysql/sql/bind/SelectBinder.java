package io.mzmysql.sql.bind;

import io.mzmysql.sql.bind.SelectList.Item;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.Syntax.Name;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Aggregation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Simplifier;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT, with MySQL's rule for each clause on whether a column or an alias wins. */
final class SelectBinder {
  private static final String FIELDS = "field list";
  private static final String GROUP = "group statement";
  private static final String HAVING = "having clause";
  private static final String ORDER = "order clause";

  private final Environment environment;
  private final QuerySyntax.Select select;
  private final From from;
  private final SelectList list;
  private final Groups groups;
  private final Windows windows;
  private final Map<Integer, Expression> values = new HashMap<>();
  private final BitSet started = new BitSet();

  SelectBinder(Environment environment, QuerySyntax.Select select) {
    environment.binding().countSelect();
    this.environment = environment;
    this.select = select;
    From tables =
        select.from() == null ? From.NOTHING : new FromBinder(environment).bind(select.from());
    from = select.rollup() ? tables.nullable() : tables;
    list = new SelectList(select.items(), from);
    groups = new Groups(environment, from.orElse(this::alias), select.rollup());
    windows = new Windows(environment, select.windows());
  }

  Rows bind(List<Syntax.Order> orderBy) {
    List<Expression> where =
        conjuncts(select.where(), Scope.plain(environment, "where clause", from));
    select.groupBy().forEach(this::groupBy);
    List<Expression> items = list.items().stream().map(this::value).toList();
    List<Expression> having = conjuncts(select.having(), scope(HAVING, this::forHaving, false));
    if (select.rollup() && !having.isEmpty()) {
      MariaDb.refuse("HAVING with ROLLUP", environment.settings());
    }
    boolean grouped = groups.exist();
    List<OrderKey> order =
        orderBy.isEmpty() && environment.settings().dialect().sortsGroups()
            ? groups.order()
            : orderBy.stream().map(this::orderKey).toList();
    if (groups.exist() && !grouped) {
      throw new SqlError(
          3029,
          "HY000",
          "An expression of ORDER BY contains aggregate function and applies to the result of a"
              + " non-aggregated query");
    }
    Join join = Simplifier.simplify(from.join().get().where(where));
    var result = new Result(environment, list.items(), items, order);
    Relation rows;
    if (grouped) {
      rows = group(join, having, result);
    } else {
      rows = join.where(having);
      if (windows.exist()
          || UpstreamPlan.sortsSelectedSubquery(items, order)
          || new UpstreamPlan(join, List.of()).sortsJoinedRows(order)) {
        storeParts(new BitSet(), true, result);
      }
    }
    environment.binding().zeroDates.stores(select.distinct());
    boolean mergeable =
        select.from() != null
            && !grouped
            && having.isEmpty()
            && !windows.exist()
            && !select.distinct();
    return result.over(windows.over(rows), select.distinct(), mergeable, from, join);
  }

  private Relation group(Join join, List<Expression> written, Result result) {
    var plan = new UpstreamPlan(join, Definition.values(groups.over(join).keys()));
    boolean inTable = plan.groupsInTable(groups.over(join));
    var conditions = new ArrayList<>(groups.instantChecks(inTable, windows.exist()));
    conditions.addAll(written);
    Aggregation aggregation = plan.withIndexedExtremes(groups.over(join));
    GroupCheck check = groups.check(aggregation, from);
    result.regroup(check);
    if (select.rollup()) {
      result.map(environment::unlabelled);
    }
    windows.map(each -> check.regroup(each, "PARTITION BY or ORDER BY clause of window", 0));
    Stream<Expression> having =
        conditions.stream().map(each -> check.regroup(each, "HAVING clause", 0));

    boolean storedAfter =
        (windows.exist() && !aggregation.keys().isEmpty())
            || (!inTable && UpstreamPlan.sortsAgain(aggregation, result.order()));
    if (inTable || storedAfter || windows.exist()) {
      having =
          having.map(
              storeParts(
                  Slots.read(Definition.slots(aggregation.aggregates())), storedAfter, result));
    }
    Settings settings = environment.settings();
    if (!settings.dialect().joinsInUsualOrder() && plan.joinOrderDecidesGrouping(aggregation)) {
      aggregation =
          InnerDigits.withQuotients(aggregation, each -> MariaDb.roundedByPlan(each, settings));
    }
    if (inTable) {
      aggregation.keys().forEach(result::storeKey);
      result.storeValues(
          Slots.union(Slots.read(Definition.slots(aggregation.aggregates())), windows.results()));
      result.order().replaceAll(groups::byLocalTime);
    }
    Relation rows = inTable ? InnerDigits.storedInTable(aggregation) : aggregation;
    return conditions.isEmpty() ? rows : Join.of(rows).where(having.toList());
  }

  private UnaryOperator<Expression> storeParts(
      BitSet aggregates, boolean aggregatesStored, Result result) {
    environment.binding().zeroDates.stores(true);
    BitSet stored =
        aggregatesStored ? Slots.union(aggregates, windows.results()) : windows.results();
    if (windows.exist() && environment.settings().dialect().keepsDigitsThroughWindows()) {
      stored = new BitSet();
    }
    UnaryOperator<Expression> change =
        InnerDigits.overStoredParts(Slots.union(aggregates, windows.results()), stored);
    result.map(value -> change.apply(windows.areReadBy(value) ? Conversions.stored(value) : value));
    windows.map(change);
    return change;
  }

  private static List<Expression> conjuncts(@Nullable Syntax condition, Scope scope) {
    return condition == null ? List.of() : scope.binder().conjuncts(condition);
  }

  /** A column of the FROM clause wins over an alias. */
  private void groupBy(Syntax syntax) {
    ExpressionBinder binder = Scope.plain(environment, GROUP, from.orElse(this::rawAlias)).binder();
    int place = binder.place(syntax, list.items().size());
    Item item = place < 0 ? null : list.items().get(place);
    if (syntax instanceof Name name && from.candidates(name).size() != 1) {
      item = list.find(name, GROUP);
    }
    Slot key = groups.addKey(item == null ? binder.bind(syntax) : raw(item));
    Syntax written = item == null ? syntax : item.syntax();
    for (Item each : list.items()) {
      boolean repeats =
          written != null && !(written instanceof Name) && written.equals(each.syntax());
      if (each.equals(item) || repeats) {
        values.put(each.place(), key);
      }
    }
  }

  /** An item's value for one row of the FROM clause. */
  private Expression raw(Item item) {
    var probe = new Groups(environment, from, false);
    Names names = from.orElse(environment.outer());
    var scope = new Scope(environment, FIELDS, names, names, probe, null);
    Expression value = item.bind(scope::binder, Column::value);
    if (probe.exist()) {
      throw new SqlError(1056, "42000", "Can't group on '%s'".formatted(item.label()));
    }
    return value;
  }

  private @Nullable Column rawAlias(Name name, String clause) {
    Item item = list.find(name, clause);
    return item == null ? null : Column.of(item.label(), raw(item));
  }

  /** An item's value in the result. Items are bound on demand, since they may name each other. */
  private Expression value(Item item) {
    Expression value = values.get(item.place());
    if (value == null) {
      started.set(item.place());
      value = item.bind(this::fieldBinder, column -> groups.keyFor(column.value()));
      values.put(item.place(), value);
    }
    return value;
  }

  private ExpressionBinder fieldBinder() {
    Names names = grouped().orElse(environment.outer());
    Names nested = grouped().orElse(this::alias).orElse(environment.outer());
    return new Scope(environment, FIELDS, names, nested, groups, windows).binder();
  }

  private Names grouped() {
    return (name, clause) -> {
      Column column = from.find(name, clause);
      return column == null || select.groupBy().isEmpty() ? column : column.map(groups::keyFor);
    };
  }

  private @Nullable Column alias(Name name, String clause) {
    Item item = list.find(name, clause);
    if (item == null || (started.get(item.place()) && !values.containsKey(item.place()))) {
      return null;
    }
    return Column.of(item.label(), value(item));
  }

  /** HAVING sees the columns of GROUP BY first, then the select list, and no other column. */
  private @Nullable Column forHaving(Name name, String clause) {
    List<Column> keys =
        from.candidates(name).stream().filter(column -> groups.isKey(column.value())).toList();
    if (keys.size() == 1) {
      return keys.get(0).map(groups::key);
    }
    Column found = alias(name, clause);
    if (found != null && windows.areReadBy(found.value())) {
      throw new SqlError(
          3594,
          "HY000",
          ("You cannot use the alias '%s' of an expression containing a window function in this"
                  + " context.'")
              .formatted(name));
    }
    return found;
  }

  /** A bare name is an alias first. Within an expression it is a column first. */
  private OrderKey orderKey(Syntax.Order order) {
    ExpressionBinder binder = scope(ORDER, grouped().orElse(this::alias), true).binder();
    Syntax syntax = order.value();
    int place = binder.place(syntax, list.items().size());
    Item item = place < 0 ? null : list.items().get(place);
    if (syntax instanceof Name name) {
      item = list.find(name, ORDER);
    } else if (item == null) {
      item = list.items().stream().filter(i -> syntax.equals(i.syntax())).findFirst().orElse(null);
    }
    Expression key = item == null ? binder.bind(syntax) : value(item);

    return new OrderKey(groups.sortKey(key), order.descending());
  }

  private Scope scope(String clause, Names own, boolean windowed) {
    Names names = own.orElse(environment.outer());
    return new Scope(environment, clause, names, names, groups, windowed ? windows : null);
  }
}
