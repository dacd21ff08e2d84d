package io.mzmysql.sql.function.aggregate;

import io.mzmysql.sql.expr.Expression;

/** One term of the ORDER BY in GROUP_CONCAT. */
public record SortKey(Expression expression, boolean descending) {}
