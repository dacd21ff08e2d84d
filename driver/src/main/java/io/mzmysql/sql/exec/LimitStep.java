package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.Relation;
import java.util.List;

/** LIMIT and OFFSET. */
final class LimitStep extends Step {
  private final Step input;
  private final Relation.Limit limit;
  private long toSkip;
  private long left;

  LimitStep(Step input, Relation.Limit limit) {
    super(input.run, input.estimate.first(reads(limit, Long.MAX_VALUE, input.run)), List.of(input));
    this.input = input;
    this.limit = limit;
  }

  /** How many of the input's rows are read, if only so many of the limit's are. */
  static long reads(Relation.Limit limit, long wanted, Run run) {
    long sum = count(limit.offset(), run) + Math.min(wanted, count(limit.count(), run));
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  private static long count(Expression number, Run run) {
    if (!(number.evaluate(run) instanceof Long count) || (count < 0 && !number.type().unsigned())) {
      throw new SqlError(
          1064,
          "42000",
          "You have an error in your SQL syntax; LIMIT takes no NULL or negative number");
    }
    return count < 0 ? Long.MAX_VALUE : count;
  }

  @Override
  public void open() {
    toSkip = count(limit.offset(), run);
    left = count(limit.count(), run);
    if (left > 0) {
      input.open();
    }
  }

  @Override
  public boolean next() {
    while (left > 0 && input.next()) {
      if (toSkip == 0) {
        left--;
        return true;
      }
      toSkip--;
    }
    return false;
  }

  @Override
  String describe() {
    return "Limit";
  }
}
