package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Comparands;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.time.IntervalUnit;
import io.mzmysql.sql.function.time.Intervals;
import io.mzmysql.sql.parse.WindowSyntax;
import io.mzmysql.sql.parse.WindowSyntax.Edge;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.WindowCall;
import io.mzmysql.sql.tree.WindowCall.Bound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frame of a window: which rows of the partition a function sees from the current one. */
final class WindowFrame {
  private final List<OrderKey> order;
  private final ExpressionBinder binder;
  private final boolean rows;
  private final Bound start;
  private final Bound end;

  WindowFrame(WindowSyntax.@Nullable Extent extent, List<OrderKey> order, ExpressionBinder binder) {
    this.order = order;
    this.binder = binder;
    rows = extent != null && extent.rows();
    start = extent == null ? new Bound(Edge.UNBOUNDED_PRECEDING, List.of()) : bound(extent.start());
    end = extent == null ? new Bound(Edge.CURRENT_ROW, List.of()) : bound(extent.end());
    if (start.edge() == Edge.UNBOUNDED_FOLLOWING) {
      throw new SqlError(3584, "HY000", "Window: frame start cannot be UNBOUNDED FOLLOWING.");
    }
    if (end.edge() == Edge.UNBOUNDED_PRECEDING) {
      throw new SqlError(3585, "HY000", "Window: frame end cannot be UNBOUNDED PRECEDING.");
    }
    if (start.edge().compareTo(end.edge()) > 0) {
      throw illegal();
    }
  }

  WindowCall call(Slot result, WindowCall.Function function, List<Expression> arguments) {
    return new WindowCall(result, function, arguments, rows, start, end);
  }

  private Bound bound(WindowSyntax.Bound syntax) {
    if (syntax.distance() == null) {
      return new Bound(syntax.edge(), List.of());
    }
    Expression distance = binder.bind(syntax.distance());
    if (!distance.constant()
        || (rows && (syntax.unit() != null || !Windows.isAtLeast(distance, 0)))) {
      throw illegal();
    }
    return new Bound(syntax.edge(), rows ? List.of(distance) : range(syntax, distance).operands());
  }

  private Comparands range(WindowSyntax.Bound syntax, Expression distance) {
    MySqlType type = order.size() == 1 ? order.get(0).value().type() : MySqlType.NULL;
    String unit = syntax.unit();
    if (unit == null
        ? !type.isNumeric() && type.kind() != MySqlType.Kind.YEAR
        : !type.isTemporal()) {
      throw new SqlError(
          3587,
          "HY000",
          "Window with RANGE N PRECEDING/FOLLOWING frame requires exactly one ORDER BY expression:"
              + " a number, or a temporal value with an INTERVAL");
    }
    boolean subtract = (syntax.edge() == Edge.PRECEDING) != order.get(0).descending();
    Expression key = Conversions.stored(order.get(0).value());
    if (unit != null) {
      return Comparisons.coerce(
          Intervals.add(key, distance, IntervalUnit.valueOf(unit), subtract, binder.settings()),
          key);
    }
    Expression number = type.isFloatingPoint() ? key : Conversions.decimal(key);
    var operator = subtract ? Arithmetic.Operator.SUBTRACT : Arithmetic.Operator.ADD;
    return Comparisons.coerce(
        Operators.arithmetic(operator, number, distance, binder.settings()), number);
  }

  private static SqlError illegal() {
    return new SqlError(
        3586, "HY000", "Window: frame start or end is negative, NULL or of non-integral type");
  }
}
