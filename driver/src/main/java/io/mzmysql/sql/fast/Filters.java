package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.And;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.IsNull;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Compiles conditions to filters. */
final class Filters {
  private final Kernels kernels;
  private final Pipelines pipelines;

  Filters(Kernels kernels, Pipelines pipelines) {
    this.kernels = kernels;
    this.pipelines = pipelines;
  }

  /** Cheap conditions first, so that costly ones see few rows. */
  static List<Expression> inOrderOfCost(List<Expression> conjuncts) {
    return conjuncts.stream().sorted(Comparator.comparingInt(Filters::cost)).toList();
  }

  private static int cost(Expression condition) {
    if (Range.of(condition) != null) {
      return 0;
    }
    if (condition.contains(
        node -> node instanceof Like || node instanceof Call || node instanceof Subquery)) {
      return Kernels.isSerial(condition) ? 4 : 3;
    }
    return condition.contains(node -> node.type().isText()) ? 2 : 1;
  }

  Filter compile(Expression condition) {
    // On one column, the whole condition is decided once per distinct value,
    // unless a part of it needs no decoded values.
    boolean byValue =
        Slots.read(condition).cardinality() == 1
            && cost(condition) > 1
            && !Kernels.isSerial(condition)
            && !condition.contains(node -> StoredStrings.columnOf(node) != null);
    if (condition instanceof And and && !byValue) {
      return all(inOrderOfCost(and.children()).stream().map(this::compile).toList());
    }
    if (condition instanceof Or or && !byValue) {
      return any(or.children().stream().map(this::compile).toList());
    }
    Filter general =
        truth(condition.constant() ? kernels.compile(condition) : kernels.general(condition));
    Range range = Range.of(condition);
    if (range != null) {
      Kernel operand = kernels.compile(range.operand());
      return batch ->
          operand.evaluate(batch) instanceof Values.Longs values && suits(values, range.operand())
              ? range.bounds(values.form(), pipelines.host.execution()).select(values)
              : general.select(batch);
    }
    if (condition instanceof Comparison comparison && isOnLongs(comparison)) {
      return pairwise(comparison, general);
    }
    if (condition instanceof IsNull test) {
      return nulls(kernels.compile(test.children().get(0)));
    }
    return SemiJoin.orElse(general, condition, pipelines);
  }

  /** A batch of nothing but NULLs has the integer form whatever its type. */
  private static boolean suits(Values.Longs values, Expression source) {
    return values.form().kind() == Form.stored(source.type()).kind();
  }

  private static boolean isOnLongs(Comparison comparison) {
    return comparison.operator() != Comparison.Operator.NULL_SAFE_EQUAL
        && switch (comparison.ordering().domain()) {
          case SIGNED, DECIMAL, DATETIME, TIME -> true;
          case UNSIGNED, DOUBLE, TEXT, BINARY, JSON -> false;
        };
  }

  private Filter pairwise(Comparison comparison, Filter general) {
    Kernel left = kernels.compile(comparison.left());
    Kernel right = kernels.compile(comparison.right());
    int[] holds =
        IntStream.of(-1, 0, 1).map(order -> comparison.operator().holds(order) ? 1 : 0).toArray();
    return batch -> {
      if (!(left.evaluate(batch) instanceof Values.Longs a)
          || !(right.evaluate(batch) instanceof Values.Longs b)
          || !a.form().equals(b.form())) {
        return general.select(batch);
      }
      int[] rows = new int[batch.size()];
      int count = 0;
      for (int row = 0; row < rows.length; row++) {
        rows[count] = row;
        count +=
            a.isNull(row) || b.isNull(row)
                ? 0
                : holds[Integer.signum(Long.compare(a.longs()[row], b.longs()[row])) + 1];
      }
      return Rows.first(rows, count);
    };
  }

  private static Filter truth(Kernel condition) {
    return batch -> {
      Values.Longs values = (Values.Longs) condition.evaluate(batch);
      int[] rows = new int[batch.size()];
      int count = 0;
      for (int row = 0; row < rows.length; row++) {
        rows[count] = row;
        count += values.isNull(row) ? 0 : Long.signum(values.longs()[row]) & 1;
      }
      return Rows.first(rows, count);
    };
  }

  private static Filter nulls(Kernel operand) {
    return batch -> {
      Values values = operand.evaluate(batch);
      return IntStream.range(0, batch.size()).filter(values::isNull).toArray();
    };
  }

  static Filter all(List<Filter> filters) {
    return batch -> {
      int[] rows = Rows.all(batch.size());
      for (int i = 0; i < filters.size() && rows.length > 0; i++) {
        rows = Rows.compose(rows, filters.get(i).select(batch.keep(rows)));
      }
      return rows;
    };
  }

  private static Filter any(List<Filter> filters) {
    return batch -> {
      int[] failed = Rows.all(batch.size());
      for (int i = 0; i < filters.size() && failed.length > 0; i++) {
        failed =
            Rows.compose(
                failed, Rows.except(failed.length, filters.get(i).select(batch.keep(failed))));
      }
      return Rows.except(batch.size(), failed);
    };
  }
}
