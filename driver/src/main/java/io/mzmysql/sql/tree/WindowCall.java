package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.parse.WindowSyntax.Edge;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One window function, with its frame. */
public record WindowCall(
    Slot slot,
    Function function,
    List<Expression> arguments,
    boolean rows,
    Bound start,
    Bound end) {

  /** The functions, and their arguments. */
  public enum Function {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    /** The number of buckets. */
    NTILE,
    /** The value, the distance and the default; likewise LEAD. */
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    /** The value and its place from 1. */
    NTH_VALUE,
    /** An {@code Aggregate}. */
    AGGREGATE
  }

  /**
   * One end of a frame.
   *
   * @param operands for PRECEDING and FOLLOWING: under ROWS the distance; under RANGE the value at
   *     which the current row's frame ends, then a row's sort key in the same type
   */
  public record Bound(Edge edge, List<Expression> operands) {}

  Stream<Expression> expressions() {
    return Stream.of(arguments, start.operands, end.operands).flatMap(List::stream);
  }

  public WindowCall map(UnaryOperator<Expression> change) {
    return new WindowCall(
        slot,
        function,
        arguments.stream().map(change).toList(),
        rows,
        new Bound(start.edge, start.operands.stream().map(change).toList()),
        new Bound(end.edge, end.operands.stream().map(change).toList()));
  }
}
