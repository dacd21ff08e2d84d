package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Builds arithmetic and logical expressions. */
public final class Operators {
  private Operators() {}

  public static Expression arithmetic(
      Arithmetic.Operator operator, Expression left, Expression right, Settings settings) {
    Expression a = Conversions.number(left);
    Expression b = Conversions.number(right);
    MySqlType type = ArithmeticTypes.result(operator, a.type(), b.type(), settings);
    if (type.isFloatingPoint()) {
      return Constants.fold(
          new Arithmetic(
              operator, real(left, a), real(right, b), type, Calculations.ofDoubles(operator)));
    }
    if (type.isInteger() && a.type().isInteger() && b.type().isInteger()) {
      var calculation =
          Calculations.ofIntegers(operator, a.type().unsigned(), b.type().unsigned(), type);
      return Constants.fold(new Arithmetic(operator, a, b, type, calculation));
    }
    Expression exact =
        Constants.fold(
            new Arithmetic(
                operator,
                Conversions.decimal(left),
                Conversions.decimal(right),
                type,
                Calculations.ofDecimals(operator, type, settings.divPrecisionIncrement())));
    boolean otherScale =
        operator == Arithmetic.Operator.DIVIDE
            || type.scale() == MySqlType.MAX_DECIMAL_SCALE
            || Conversions.hasInnerScale(left)
            || Conversions.hasInnerScale(right);
    if (!otherScale || type.isInteger()) {
      return exact;
    }
    return Rounded.result(exact, settings);
  }

  private static Expression real(Expression written, Expression number) {
    return Conversions.real(written instanceof ShownTime ? written : number);
  }

  /** Unary minus. */
  public static Expression negate(Expression operand, Settings settings) {
    Expression number = Conversions.plainNumber(operand);
    MySqlType type = number.type();
    if (type.isFloatingPoint()) {
      return Call.unary("-", number, Types.real(type.scale()), false, (v, f) -> -(Double) v);
    }
    if (type.isInteger() && !negatesToDecimal(number)) {
      MySqlType signed = Types.integer(Types.precision(type), false);
      var minus =
          Calculations.ofIntegers(Arithmetic.Operator.SUBTRACT, false, type.unsigned(), signed);
      return Call.unary("-", number, signed, false, (v, f) -> minus.apply(0L, v));
    }
    Expression exact = Conversions.decimal(number);
    MySqlType signed = MySqlType.decimal(exact.type().precision(), type.scale());
    Expression negated = Call.unary("-", exact, signed, false, (v, f) -> ((BigDecimal) v).negate());
    return Conversions.hasInnerScale(operand) ? Rounded.result(negated, settings) : negated;
  }

  /** MySQL widens a constant whose top bit is set, so that its negation cannot overflow. */
  private static boolean negatesToDecimal(Expression integer) {
    Literal known = Constants.literal(integer);
    return known != null
        && known.value() instanceof Long value
        && value < 0
        && !(value == Long.MIN_VALUE && integer.type().unsigned());
  }

  /** The expression as a truth value: an integer, for {@link Truth#holds}. */
  public static Expression condition(Expression operand) {
    if (operand.type().isInteger()) {
      return operand;
    }
    Expression value = operand.type().kind() == Kind.JSON ? operand : Conversions.number(operand);
    // Beside an integer, a DOUBLE with a fixed scale would be compared only to that scale.
    Literal zero =
        value.type().isFloatingPoint() ? Literal.of(0.0, MySqlType.DOUBLE) : Literal.of(0);
    return Comparisons.compare(Comparison.Operator.NOT_EQUAL, value, zero);
  }

  public static Expression and(List<Expression> operands) {
    return Constants.fold(new And(flatten(operands, And.class)));
  }

  public static Expression or(List<Expression> operands) {
    return Constants.fold(new Or(flatten(operands, Or.class)));
  }

  public static Expression not(Expression operand) {
    return Constants.fold(new Not(condition(operand)));
  }

  public static Expression xor(Expression left, Expression right) {
    return Comparisons.compare(Comparison.Operator.NOT_EQUAL, not(left), not(right));
  }

  /** IS NULL and IS UNKNOWN. */
  public static Expression isNull(Expression operand) {
    return Constants.fold(new IsNull(operand));
  }

  /** IS TRUE or IS FALSE. */
  public static Expression is(Expression operand, boolean truth) {
    return Comparisons.compare(
        Comparison.Operator.NULL_SAFE_EQUAL, not(operand), truth ? Literal.FALSE : Literal.TRUE);
  }

  private static List<Expression> flatten(List<Expression> operands, Class<?> connective) {
    List<Expression> flat = new ArrayList<>();
    for (Expression operand : operands) {
      flat.addAll(
          connective.isInstance(operand) ? operand.children() : List.of(condition(operand)));
    }
    return List.copyOf(flat);
  }
}
