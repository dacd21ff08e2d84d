package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.scalar.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The arithmetic operators on values, with MySQL's range errors. */
final class Calculations {
  private Calculations() {}

  static Arithmetic.Calculation ofIntegers(
      Arithmetic.Operator operator, boolean leftUnsigned, boolean rightUnsigned, MySqlType result) {
    boolean unsigned = result.unsigned();
    return (left, right) -> {
      long a = (Long) left;
      long b = (Long) right;
      if (b == 0 && operator.divides()) {
        return null;
      }
      if (cannotOverflow(operator, a, b) && !(leftUnsigned && a < 0) && !(rightUnsigned && b < 0)) {
        long value = small(operator, a, b);
        if (value >= 0 || !unsigned) {
          return value;
        }
      }
      BigInteger exact =
          large(operator, Numbers.big(a, leftUnsigned), Numbers.big(b, rightUnsigned));
      // MySQL divides the sizes and then sets the sign, so it cannot reach the least BIGINT.
      if (operator == Arithmetic.Operator.INTEGER_DIVIDE && !Numbers.fits(exact.abs(), unsigned)) {
        throw SqlError.outOfRange("BIGINT", operator.symbol());
      }
      return fit(exact, unsigned, operator);
    };
  }

  static Arithmetic.Calculation ofDecimals(
      Arithmetic.Operator operator, MySqlType result, int increment) {
    return (left, right) -> {
      var a = (BigDecimal) left;
      var b = (BigDecimal) right;
      if (operator.divides() && b.signum() == 0) {
        return null;
      }
      return switch (operator) {
        case ADD -> fit(a.add(b), operator);
        case SUBTRACT -> fit(a.subtract(b), operator);
        case MULTIPLY -> fit(multiply(a, b), operator);
        case DIVIDE -> fit(Numbers.divide(a, b, increment), operator);
        case MODULO -> a.remainder(b).setScale(Math.max(a.scale(), b.scale()), RoundingMode.DOWN);
        case INTEGER_DIVIDE ->
            fit(a.divide(b, 0, RoundingMode.DOWN).toBigInteger(), result.unsigned(), operator);
      };
    };
  }

  static Arithmetic.Calculation ofDoubles(Arithmetic.Operator operator) {
    return (left, right) -> {
      double a = (Double) left;
      double b = (Double) right;
      if (b == 0 && operator.divides()) {
        return null;
      }
      double value =
          switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE, INTEGER_DIVIDE -> a / b;
            case MODULO -> a % b;
          };
      if (Double.isInfinite(value)) {
        throw SqlError.outOfRange("DOUBLE", operator.symbol());
      }
      return value;
    };
  }

  private static BigDecimal multiply(BigDecimal a, BigDecimal b) {
    BigDecimal product = Numbers.multiply(a, b);
    if (product == null) {
      throw SqlError.unsupported("a product of decimals that needs more than 81 digits");
    }
    return product;
  }

  private static boolean cannotOverflow(Arithmetic.Operator operator, long a, long b) {
    int left = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(a));
    int right = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(b));
    return (operator == Arithmetic.Operator.MULTIPLY ? left + right : Math.max(left, right) + 1)
        < Long.SIZE;
  }

  private static long small(Arithmetic.Operator operator, long a, long b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE, INTEGER_DIVIDE -> a / b;
      case MODULO -> a % b;
    };
  }

  private static BigInteger large(Arithmetic.Operator operator, BigInteger a, BigInteger b) {
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE, INTEGER_DIVIDE -> a.divide(b);
      case MODULO -> a.remainder(b);
    };
  }

  private static Long fit(BigInteger value, boolean unsigned, Arithmetic.Operator operator) {
    if (!Numbers.fits(value, unsigned)) {
      throw SqlError.outOfRange(unsigned ? "BIGINT UNSIGNED" : "BIGINT", operator.symbol());
    }
    return value.longValue();
  }

  private static BigDecimal fit(BigDecimal value, Arithmetic.Operator operator) {
    if (value.precision() - value.scale() > Numbers.MAX_INNER_DIGITS) {
      throw SqlError.outOfRange("DECIMAL", operator.symbol());
    }
    return value;
  }
}
