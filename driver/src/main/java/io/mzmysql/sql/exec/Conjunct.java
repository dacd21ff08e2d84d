package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Between;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparison.Operator;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.InList;
import io.mzmysql.sql.expr.IsNull;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A condition of a join.
 *
 * @param members the members that must be read before it can be evaluated
 */
record Conjunct(Expression test, BitSet reads, BitSet members) {
  boolean hasSubquery() {
    return test.contains(Subquery.class::isInstance);
  }

  /** A guess at the share of rows that it keeps. */
  double selectivity() {
    if (test instanceof Comparison comparison) {
      return switch (comparison.operator()) {
        case EQUAL, NULL_SAFE_EQUAL -> 0.1;
        case NOT_EQUAL -> 0.9;
        default -> 0.35;
      };
    }
    boolean narrow =
        test instanceof InList
            || test instanceof Between
            || test instanceof Like
            || test instanceof IsNull;
    return narrow ? 0.2 : 0.6;
  }

  /** The test with some slots' side on the left, if it equates them with other slots. */
  @Nullable Comparison equating(BitSet own) {
    if (!(test instanceof Comparison pair)
        || (pair.operator() != Operator.EQUAL && pair.operator() != Operator.NULL_SAFE_EQUAL)
        || !Slots.isRepeatable(pair)) {
      return null;
    }
    return Slots.facing(pair, own);
  }
}
