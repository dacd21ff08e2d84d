package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares two operands that share one {@link Ordering}. */
public record Comparison(Operator operator, Expression left, Expression right, Ordering ordering)
    implements Condition {

  /** The comparison operators. */
  public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NULL_SAFE_EQUAL("<=>");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    /** Whether the operator holds for the result of a {@code compare}. */
    public boolean holds(int order) {
      return switch (this) {
        case EQUAL, NULL_SAFE_EQUAL -> order == 0;
        case NOT_EQUAL -> order != 0;
        case LESS -> order < 0;
        case LESS_OR_EQUAL -> order <= 0;
        case GREATER -> order > 0;
        case GREATER_OR_EQUAL -> order >= 0;
      };
    }

    /** The operator for swapped operands. */
    public Operator mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL -> this;
      };
    }
  }

  /** The same test with its operands swapped. */
  public Comparison mirrored() {
    return new Comparison(operator.mirrored(), /* left= */ right, /* right= */ left, ordering);
  }

  @Override
  public boolean nullable() {
    return operator != Operator.NULL_SAFE_EQUAL && Condition.super.nullable();
  }

  @Override
  public List<Expression> children() {
    return List.of(left, right);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Comparison(operator, children.get(0), children.get(1), ordering);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    boolean nullSafe = operator == Operator.NULL_SAFE_EQUAL;
    Object a = left.evaluate(frame);
    Object b = a == null && !nullSafe ? null : right.evaluate(frame);
    if (a == null || b == null) {
      return nullSafe ? Truth.of(a == null && b == null) : null;
    }
    return Truth.of(
        switch (operator) {
          case EQUAL, NULL_SAFE_EQUAL -> ordering.same(a, b);
          case NOT_EQUAL -> !ordering.same(a, b);
          default -> operator.holds(ordering.compare(a, b));
        });
  }
}
