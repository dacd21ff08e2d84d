package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.QuerySyntax.Body;
import io.mzmysql.sql.parse.TableSyntax;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Branch;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Union;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table of a WITH clause, bound anew for each reference to it. */
final class CommonTableBinder implements Environment.CommonTable {
  private static final String ONCE_AND_DIRECTLY =
      "In recursive query block of Recursive Common Table Expression '%s', the recursive table"
          + " must be referenced only once, and not in any subquery";

  private final Environment environment;
  private final Binding binding;
  private final QuerySyntax.CommonTable syntax;
  private int references;

  CommonTableBinder(Environment environment, QuerySyntax.CommonTable syntax) {
    this.environment = environment.forDerivedTable();
    this.binding = environment.binding();
    this.syntax = syntax;
  }

  @Override
  public From reference(String alias, boolean optional) {
    Rows rows =
        syntax.recursive() ? recursive() : new QueryBinder(environment).bind(syntax.query());
    if (++references > 1 && !Slots.isRepeatable(rows.relation(), rows.values())) {
      throw SqlError.unsupported("reading a WITH table that calls RAND() or its like twice");
    }
    return new DerivedTable(binding, rows, syntax.columns()).as(alias, optional);
  }

  private Rows recursive() {
    QuerySyntax query = syntax.query();
    var operands = new ArrayList<Body>();
    boolean distinct = flatten(query.body(), operands);
    int anchors =
        (int) operands.stream().takeWhile(operand -> selfReferences(operand) == 0).count();
    Environment guarded = environment.with(syntax.name(), this::misplaced);
    if (anchors == operands.size()) {
      return new QueryBinder(guarded).bind(query);
    }
    checkShape(operands, anchors);
    Environment inner = new QueryBinder(guarded).declare(query.with());
    var binder = new QueryBinder(inner);
    List<Rows> first = operands.subList(0, anchors).stream().map(binder::bind).toList();
    Rows anchor = new SetOperations(inner).unionAll(first);
    Rows previous = sameShape(anchor);
    List<Branch> steps =
        operands.stream().skip(anchors).map(operand -> step(operand, inner, previous)).toList();
    Rows result = sameShape(anchor);
    var step = new Union(slots(sameShape(anchor)), steps);
    var recursion =
        new Relation.Recursion(
            slots(result), (Union) anchor.relation(), slots(previous), step, distinct);
    return binder.limited(new Rows(recursion, result.columns(), false), query.limit());
  }

  private From misplaced(String alias, boolean optional) {
    throw error(3577, ONCE_AND_DIRECTLY);
  }

  /** Collects the operands of a run of UNIONs, and tells whether the last one is DISTINCT. */
  private boolean flatten(Body body, List<Body> operands) {
    if (!(body instanceof QuerySyntax.SetOperation union && union.operator().equals("UNION"))) {
      operands.add(body);
      return false;
    }
    Body first = union.operands().get(0);
    if (first instanceof QuerySyntax.SetOperation inner && selfReferences(inner) > 0) {
      throw SqlError.unsupported("a recursive table that mixes different set operations");
    }
    operands.addAll(union.operands());
    return !union.all();
  }

  private void checkShape(List<Body> operands, int anchors) {
    if (operands.size() == 1) {
      throw error(3573, "Recursive Common Table Expression '%s' should contain a UNION");
    }
    if (anchors == 0 || operands.stream().skip(anchors).anyMatch(o -> selfReferences(o) == 0)) {
      throw error(
          3574,
          "Recursive Common Table Expression '%s' should have one or more non-recursive query"
              + " blocks followed by one or more recursive ones");
    }
    if (operands.stream().anyMatch(operand -> selfReferences(operand) > 1)) {
      throw error(3577, ONCE_AND_DIRECTLY);
    }
    if (!syntax.query().order().isEmpty()) {
      throw SqlError.unsupported("ORDER BY over UNION in a recursive table");
    }
  }

  /** A step sees the table as the one row in the slots of {@code previous}. */
  private Branch step(Body body, Environment inner, Rows previous) {
    int[] uses = {0};
    Environment.CommonTable self =
        (alias, optional) -> {
          if (optional) {
            throw error(
                3576,
                "In recursive query block of Recursive Common Table Expression '%s', the recursive"
                    + " table must neither be in the right argument of a LEFT JOIN, nor be forced"
                    + " to be non-first with join order hints");
          }
          return ++uses[0] > 1
              ? misplaced(alias, false)
              : new DerivedTable(binding, previous, syntax.columns()).as(alias, false);
        };
    Rows rows = new QueryBinder(inner.with(syntax.name(), self)).bind(body);
    if (!(rows.relation() instanceof Join) || ((QuerySyntax.Select) body).having() != null) {
      throw error(
          3575,
          "Recursive Common Table Expression '%s' can contain neither aggregation nor window"
              + " functions in recursive query block");
    }
    List<Column> columns = previous.columns();
    if (rows.columns().size() != columns.size()) {
      throw Errors.differentColumnCounts();
    }
    return new Branch(
        rows.relation(),
        IntStream.range(0, columns.size())
            .mapToObj(i -> Assignment.strict(rows.columns().get(i).value(), columns.get(i)))
            .toList());
  }

  /** New slots of the anchor's types, which alone decide those of the table. */
  private Rows sameShape(Rows anchor) {
    List<Column> columns =
        anchor.columns().stream()
            .map(column -> Column.of(column.name(), binding.slot(column.value().type(), true)))
            .toList();
    return new Rows(Join.ONE_ROW, columns, true);
  }

  private static List<Slot> slots(Rows rows) {
    return rows.values().stream().map(Slot.class::cast).toList();
  }

  private int selfReferences(Body body) {
    if (body instanceof QuerySyntax.SetOperation operation) {
      return operation.operands().stream().mapToInt(this::selfReferences).sum();
    }
    return body instanceof QuerySyntax.Select select ? selfReferences(select.from()) : 0;
  }

  private int selfReferences(@Nullable TableSyntax from) {
    if (from instanceof TableSyntax.Join join) {
      return binding.nested(() -> selfReferences(join.left()) + selfReferences(join.right()));
    }
    if (from instanceof TableSyntax.Parenthesized group) {
      return selfReferences(group.inner());
    }
    return from instanceof TableSyntax.Named named
            && named.database() == null
            && binding.fold(named.name()).equals(binding.fold(syntax.name()))
        ? 1
        : 0;
  }

  private SqlError error(int code, String format) {
    return new SqlError(code, "HY000", format.formatted(syntax.name()));
  }
}
