package io.mzmysql.sql.tree;

import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.Expression;
import java.util.List;

/**
 * A whole bound statement.
 *
 * @param values one for each column, over the relation's slots
 */
public record Query(
    Relation relation, List<Expression> values, List<ResultColumn> columns, int slotCount) {}
