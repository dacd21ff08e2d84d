package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import org.jspecify.annotations.Nullable;

/** An input that the frame supplies, such as a column of the current row. */
public record Slot(int index, MySqlType type, boolean nullable, Coercibility coercibility)
    implements Expression {

  public Slot(int index, MySqlType type, boolean nullable) {
    this(index, type, nullable, Coercibility.of(type));
  }

  /** A slot that holds the value of an expression. */
  public static Slot holding(int index, Expression value) {
    return new Slot(index, value.type(), value.nullable(), value.coercibility());
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return frame.slot(index);
  }
}
