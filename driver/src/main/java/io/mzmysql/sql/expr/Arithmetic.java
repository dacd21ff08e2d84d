package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A binary operator over two integers, two DECIMALs or two floating-point numbers. */
public record Arithmetic(
    Operator operator, Expression left, Expression right, MySqlType type, Calculation calculation)
    implements Expression {

  /** The arithmetic operators. */
  public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    INTEGER_DIVIDE("DIV"),
    MODULO("%");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    /** Whether a right operand of zero gives NULL. */
    public boolean divides() {
      return compareTo(DIVIDE) >= 0;
    }
  }

  /** The operator for one pair of operand types. */
  @FunctionalInterface
  public interface Calculation {
    @Nullable Object apply(Object left, Object right);
  }

  @Override
  public boolean nullable() {
    return operator.divides() || left.nullable() || right.nullable();
  }

  @Override
  public List<Expression> children() {
    return List.of(left, right);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Arithmetic(operator, children.get(0), children.get(1), type, calculation);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object a = left.evaluate(frame);
    Object b = right.evaluate(frame);
    return a == null || b == null ? null : calculation.apply(a, b);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Arithmetic that
        && operator == that.operator
        && left.equals(that.left)
        && right.equals(that.right);
  }

  @Override
  public int hashCode() {
    return Objects.hash(operator, left, right);
  }
}
