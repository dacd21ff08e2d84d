package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TypeMerger;
import io.mzmysql.sql.function.aggregate.Aggregates;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.WindowSyntax.Edge;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Branch;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Union;
import io.mzmysql.sql.tree.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** UNION, INTERSECT and EXCEPT, all built on UNION ALL. */
final class SetOperations {
  private final Environment environment;
  private final Binding binding;

  SetOperations(Environment environment) {
    this.environment = environment;
    this.binding = environment.binding();
  }

  Rows apply(String operator, boolean all, List<Rows> operands) {
    binding.zeroDates.stores(!all);
    if (operator.equals("UNION")) {
      Rows rows = unionAll(operands);
      return all
          ? rows
          : new Rows(
              new Relation.Distinct(rows.relation(), keys(rows.values())), rows.columns(), false);
    }
    Rows result = operands.get(0);
    for (Rows next : operands.subList(1, operands.size())) {
      result = filter(result, next, operator.equals("INTERSECT"), all);
    }
    return result;
  }

  /** Each column takes the name that it has in the first operand, and a type that holds all. */
  Rows unionAll(List<Rows> operands) {
    List<Column> first = operands.get(0).columns();
    if (operands.stream().anyMatch(operand -> operand.columns().size() != first.size())) {
      throw Errors.differentColumnCounts();
    }
    List<Slot> slots = IntStream.range(0, first.size()).mapToObj(i -> merged(operands, i)).toList();
    List<Branch> branches = operands.stream().map(operand -> branch(operand, slots)).toList();
    List<Column> columns =
        IntStream.range(0, first.size())
            .mapToObj(i -> Column.of(first.get(i).name(), slots.get(i)))
            .toList();
    return new Rows(new Union(slots, branches), columns, false);
  }

  private Slot merged(List<Rows> operands, int column) {
    List<Expression> values = operands.stream().map(o -> o.columns().get(column).value()).toList();
    TypeMerger.Merged merged =
        TypeMerger.merge(
            MariaDb.united(values, environment.settings()), "UNION", environment.settings());
    if (merged.coercibility() == Coercibility.NONE) {
      throw new SqlError(1271, "HY000", "Illegal mix of collations for operation 'UNION'");
    }
    Slot slot = binding.slot(merged.type(), values.stream().anyMatch(Expression::nullable));
    return new Slot(slot.index(), slot.type(), slot.nullable(), merged.coercibility());
  }

  private static Branch branch(Rows operand, List<Slot> columns) {
    List<Expression> values = operand.values();
    return new Branch(
        operand.relation(),
        IntStream.range(0, values.size())
            .mapToObj(i -> Conversions.to(values.get(i), columns.get(i).type()))
            .toList());
  }

  /**
   * Groups the rows of both sides, and keeps a group by the sides that it has rows from. Under ALL,
   * the copies of a row on each side are numbered first, which makes them distinct.
   */
  private Rows filter(Rows left, Rows right, boolean intersect, boolean all) {
    Rows both = unionAll(List.of(tagged(left, Literal.FALSE), tagged(right, Literal.TRUE)));
    int width = left.columns().size();
    Expression side = both.values().get(width);
    var keys = new ArrayList<>(both.values().subList(0, width));
    Relation input = both.relation();
    if (all) {
      Slot copy = binding.slot(MySqlType.BIGINT, false);
      var bound = new WindowCall.Bound(Edge.CURRENT_ROW, List.of());
      var call =
          new WindowCall(copy, WindowCall.Function.ROW_NUMBER, List.of(), true, bound, bound);
      input = new Relation.Window(input, both.values(), List.of(), List.of(call));
      keys.add(copy);
    }
    Definition onlyRight = aggregate("MIN", side);
    Definition anyRight = aggregate("MAX", side);
    var groups =
        new Relation.Aggregation(
            input,
            keys(keys).stream().map(binding::define).toList(),
            List.of(onlyRight, anyRight),
            List.of());
    List<Expression> kept =
        intersect
            ? List.of(Operators.not(onlyRight.slot()), anyRight.slot())
            : List.of(Operators.not(anyRight.slot()));
    return new Rows(Join.of(groups).where(kept), both.columns().subList(0, width), false);
  }

  private List<Expression> keys(List<Expression> values) {
    return values.stream().map(binding.instants::unambiguous).toList();
  }

  private Definition aggregate(String name, Expression value) {
    return binding.define(Aggregates.call(name, List.of(value), false, environment.settings()));
  }

  private static Rows tagged(Rows rows, Literal side) {
    var columns = new ArrayList<>(rows.columns());
    columns.add(Column.of("side", side));
    return new Rows(rows.relation(), columns, false);
  }
}
