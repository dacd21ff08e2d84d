package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.IsNull;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Variables;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.TableSyntax;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code @name := value} in a query. MySQL evaluates it wherever its plan comes to it, so it is
 * accepted only where every plan agrees: in the select list of the outermost query or of its only
 * table, over one row or over the ordered rows of one table, and in a {@code (SELECT @n := 0)}
 * beside that table.
 */
final class VariableAssignments {
  private final Binding binding;
  private final SessionContext session;
  private final Set<String> names;
  private final Set<Syntax> initializers = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Literal> initialValues = new HashMap<>();
  private TableSyntax.@Nullable Derived onlyTable;

  /** The rows of that table, if the assignments are in it. */
  private @Nullable Relation numbered;

  VariableAssignments(
      Binding binding, SessionContext session, Set<String> names, QuerySyntax query) {
    this.binding = binding;
    this.session = session;
    this.names = names;
    if (!names.isEmpty() && query.body() instanceof QuerySyntax.Select select) {
      findInitializers(select.from());
      if (select.from() instanceof TableSyntax.Derived derived
          && derived.query().body() instanceof QuerySyntax.Select inner) {
        onlyTable = derived;
        findInitializers(inner.from());
      }
    }
  }

  private void findInitializers(@Nullable TableSyntax from) {
    if (from instanceof TableSyntax.Join join && join.outer() == TableSyntax.Side.NEITHER) {
      findInitializers(join.left());
      findInitializers(join.right());
    } else if (from instanceof TableSyntax.Derived derived
        && derived.query().limit() == null
        && derived.query().body() instanceof QuerySyntax.Select select
        && select.from() == null
        && select.where() == null
        && select.having() == null) {
      for (QuerySyntax.Item item : select.items()) {
        if (item instanceof QuerySyntax.Labelled labelled) {
          initializers.add(labelled.value());
        }
      }
    }
  }

  /** What the variables are set to before the first row. */
  Map<String, Literal> initialValues() {
    return initialValues;
  }

  boolean changes(String name) {
    return names.contains(name);
  }

  Expression assign(Syntax.Assign syntax, Expression given) {
    boolean text = given.type().isText() || given.type().isLabelled();
    Expression value = text ? Conversions.string(given, session.settings()) : given;
    MySqlType type = value.type();
    boolean number =
        type.isInteger() || type.isFloatingPoint() || type.kind() == MySqlType.Kind.DECIMAL;
    if (!(number || text || type.kind() == MySqlType.Kind.NULL)
        || Conversions.hasInnerScale(value)) {
      throw SqlError.unsupported(
          "assigning (:=) a quotient, or anything but a number or text, in a query");
    }
    String name = syntax.name();
    if (initializers.contains(syntax) && value instanceof Literal literal) {
      initialValues.put(name, literal);
      return literal;
    }
    MySqlType widened = Variables.widened(type);
    return unrepeatable("@" + name + " :=", List.of(value))
        .nullable(value.nullable())
        .returns(
            type.isInteger() ? widened : type,
            v -> {
              v.frame().session().userVariables().put(name, Literal.of(v.get(0), type));
              return v.get(0);
            });
  }

  /** Its type is the one that it had before the statement, whatever it holds later. */
  Expression read(String name) {
    MySqlType type =
        session.userVariables().containsKey(name)
            ? Variables.user(name, session).type()
            : MySqlType.text(MySqlType.MEDIUM_BYTES, session.settings().collation());
    return unrepeatable("@" + name, List.of())
        .nullable()
        .coercibility(session.settings().dialect().ofVariables())
        .returns(type, v -> present(name, type, v.frame()));
  }

  private static @Nullable Object present(String name, MySqlType type, Frame frame) {
    Literal held = Variables.user(name, frame.session());
    Object value = held.value();
    if (value == null || held.type().equals(type)) {
      return value;
    }
    if (type.isNumeric() && !type.isFloatingPoint() && !held.type().isInteger()) {
      throw SqlError.unsupported(
          "assigning (:=) to @%s a number of another type than it had".formatted(name));
    }
    return Converters.between(held.type(), type).apply(value, frame);
  }

  /** A derived table, which MySQL stores whole if it assigns. No condition passes a limit. */
  @SuppressWarnings("ReferenceEquality") // An equal table elsewhere is another one.
  Rows derived(TableSyntax.Derived syntax, Rows rows) {
    if (syntax != onlyTable || Slots.isRepeatable(rows.relation(), rows.values())) {
      return rows;
    }
    Rows all = evaluated(rows);
    numbered = new Relation.Limit(all.relation(), Literal.of(0), Literal.of(Long.MAX_VALUE));
    return new Rows(numbered, all.columns(), false);
  }

  /** The same rows, all evaluated before the first is given, as later statements will expect. */
  Rows evaluated(Rows rows) {
    if (names.isEmpty()) {
      return rows;
    }
    boolean plainValues = Slots.isRepeatable(Join.ONE_ROW, rows.values());
    boolean nested =
        rows.values().stream()
            .anyMatch(
                value ->
                    value.contains(node -> node instanceof Subquery && !Slots.isRepeatable(node)));
    boolean agreed =
        numbered != null
            ? plainValues && isPlain(rows.relation())
            : (!nested && isPlain(rows.relation()) && hasOneOrder(rows.relation()))
                || (plainValues && sortsByAssignments(rows.relation()));
    if (!agreed) {
      throw SqlError.unsupported(
          "assigning to a user variable (:=), except in one select list over the ordered rows of one table");
    }
    var definitions = new ArrayList<Definition>();
    var columns = new ArrayList<Column>();
    for (Column column : rows.columns()) {
      Definition definition = binding.define(column.value());
      definitions.add(definition);
      columns.add(column.map(value -> definition.slot()));
    }
    Definition place = binding.define(counter());
    definitions.add(place);
    var all = new Relation.Projection(rows.relation(), definitions);
    var keys = new ArrayList<>(List.of(new OrderKey(place.slot(), false)));
    // The further keys decide nothing, but keep an assignment that no enclosing query reads.
    definitions.forEach(each -> keys.add(new OrderKey(new IsNull(each.slot()), false)));
    return new Rows(new Relation.Sort(all, keys), columns, false);
  }

  private Expression counter() {
    var count = new AtomicLong();
    return unrepeatable("place", List.of()).returns(MySqlType.BIGINT, v -> count.incrementAndGet());
  }

  private Arguments unrepeatable(String name, List<Expression> arguments) {
    return new Arguments(name, arguments, session.settings()).seesNulls().unrepeatable();
  }

  /** Whether it uses no changing variable, apart from a table that has been numbered. */
  @SuppressWarnings("ReferenceEquality") // Comparing the trees would only take time.
  private boolean isPlain(Relation relation) {
    return relation == numbered
        || (relation.expressions().stream().allMatch(Slots::isRepeatable)
            && relation.inputs().stream().allMatch(this::isPlain));
  }

  /** To sort by an assignment, MySQL first evaluates it for every row. */
  private boolean sortsByAssignments(Relation relation) {
    Relation rows = relation instanceof Relation.Limit limit ? limit.input() : relation;
    return rows instanceof Relation.Sort sort
        && sort.keys().stream().allMatch(key -> key.value() instanceof Slot)
        && sort.input() instanceof Relation.Projection keys
        && Definition.values(keys.values()).stream()
            .noneMatch(value -> value.contains(Subquery.class::isInstance))
        && isPlain(keys.input())
        && hasOneOrder(keys.input());
  }

  private boolean hasOneOrder(Relation relation) {
    Relation rows = relation instanceof Relation.Limit limit ? limit.input() : relation;
    if (rows instanceof Relation.Sort sort) {
      return !sort.keys().stream().anyMatch(key -> key.value().contains(Subquery.class::isInstance))
          && sort.input() instanceof Join join
          && join.members().size() == 1
          && (join.inputs().get(0) instanceof Relation.TableScan
              || isSortedTable(join.inputs().get(0)));
    }
    if (rows instanceof Relation.Aggregation aggregation) {
      return aggregation.keys().isEmpty();
    }
    return rows instanceof Join join
        && (join.members().isEmpty()
            || (join.members().size() == 1
                && join.conjuncts().isEmpty()
                && isSortedTable(join.inputs().get(0))));
  }

  /** MySQL merges a simple derived table into its query, and then drops its ORDER BY. */
  private static boolean isSortedTable(Relation table) {
    if (!(table instanceof Relation.Projection stored)) {
      return false;
    }
    if (stored.input() instanceof Relation.Limit limit) {
      return limit.input() instanceof Relation.Sort;
    }
    if (!(stored.input() instanceof Relation.Sort sort)) {
      return false;
    }
    Relation rows = sort.input() instanceof Relation.Projection keys ? keys.input() : sort.input();
    return !(rows instanceof Join);
  }
}
