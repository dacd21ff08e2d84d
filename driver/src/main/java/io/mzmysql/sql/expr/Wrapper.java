package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;

/** A node that stands in for its one operand, and so has its type. */
interface Wrapper extends Expression {
  Expression operand();

  @Override
  default MySqlType type() {
    return operand().type();
  }

  @Override
  default boolean nullable() {
    return operand().nullable();
  }

  @Override
  default Coercibility coercibility() {
    return operand().coercibility();
  }

  @Override
  default List<Expression> children() {
    return List.of(operand());
  }
}
