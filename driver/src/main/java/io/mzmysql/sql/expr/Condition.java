package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;

/** An expression whose value is 1, 0 or NULL. */
public interface Condition extends Expression {
  @Override
  default MySqlType type() {
    return MySqlType.BOOLEAN;
  }

  @Override
  default boolean nullable() {
    return children().stream().anyMatch(Expression::nullable);
  }
}
