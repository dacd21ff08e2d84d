package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An implicit conversion, as {@link Converters} defines it. */
public record Conversion(
    Expression operand, MySqlType type, Coercibility coercibility, Converter converter)
    implements Expression {

  Conversion(Expression operand, MySqlType type, Coercibility coercibility) {
    this(operand, type, coercibility, Converters.between(operand.type(), type));
  }

  @Override
  public boolean nullable() {
    return operand.nullable() || (type.isTemporal() && !operand.type().isTemporal());
  }

  @Override
  public List<Expression> children() {
    return List.of(operand);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Conversion(children.get(0), type, coercibility, converter);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = operand.evaluate(frame);
    return value == null ? null : converter.apply(value, frame);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Conversion that
        && type.equals(that.type)
        && operand.equals(that.operand);
  }

  @Override
  public int hashCode() {
    return 31 * operand.hashCode() + type.kind().ordinal();
  }
}
