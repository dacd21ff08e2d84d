package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant that needs parameters or the session, evaluated once in each execution. */
public record Once(Expression operand, Prepared<Object> value) implements Expression {
  Once(Expression operand) {
    this(operand, new Prepared<>(List.of(operand), operand::evaluate));
  }

  @Override
  public MySqlType type() {
    return operand.type();
  }

  @Override
  public boolean nullable() {
    return operand.nullable();
  }

  @Override
  public Coercibility coercibility() {
    return operand.coercibility();
  }

  @Override
  public List<Expression> children() {
    return List.of(operand);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Once(children.get(0));
  }

  @Override
  public boolean constant() {
    return value.constant();
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return value.get(frame);
  }
}
