package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import java.util.List;

/**
 * A bound query, as its enclosing query sees it.
 *
 * @param columns over the relation's slots
 * @param mergeable whether MySQL would merge it into an enclosing query, which then sees all the
 *     digits of its values, rather than store it in a temporary table
 */
record Rows(Relation relation, List<Column> columns, boolean mergeable) {
  List<Expression> values() {
    return columns.stream().map(Column::value).toList();
  }

  /** Whether it is one row of constants. */
  boolean isConstant() {
    return relation.equals(Join.ONE_ROW) && values().stream().allMatch(Expression::constant);
  }

  /** The same rows as a join that more members or conjuncts may be added to. */
  Join asJoin() {
    return relation instanceof Join join ? join : Join.of(relation);
  }
}
