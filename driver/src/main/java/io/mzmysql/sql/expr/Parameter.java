package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import org.jspecify.annotations.Nullable;

/** A {@code ?}, counted from 0. Like Connector/J, it acts as a literal of its value's type. */
public record Parameter(int index, MySqlType type) implements Expression {
  @Override
  public boolean nullable() {
    return type.kind() == Kind.NULL;
  }

  @Override
  public Coercibility coercibility() {
    return Coercibility.ofLiteral(type);
  }

  @Override
  public boolean constant() {
    return true;
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return frame.execution().parameter(index);
  }
}
