package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/** ROUND, TRUNCATE, CEILING and FLOOR. Exact numbers round half away from zero; DOUBLE to even. */
final class RoundingFunctions {
  private static final MySqlType REAL = Types.real(MySqlType.FLOATING);

  /** The most digits with which CEILING and FLOOR of a DECIMAL give a BIGINT. */
  private static final int BIGINT_DIGITS = 18;

  private RoundingFunctions() {}

  static void register(Registry registry) {
    registry.add("CEILING CEIL", 1, a -> whole(a, RoundingMode.CEILING, Math::ceil));
    registry.add("FLOOR", 1, a -> whole(a, RoundingMode.FLOOR, Math::floor));
    registry.add("ROUND", 1, 2, a -> round(a, RoundingMode.HALF_UP));
    registry.add("TRUNCATE", 2, a -> round(a, RoundingMode.DOWN));
  }

  private static Expression whole(Arguments a, RoundingMode mode, DoubleUnaryOperator real) {
    MySqlType type = a.convert(Conversions::plainNumber).type(0);
    if (type.isFloatingPoint()) {
      return a.returns(REAL, v -> real.applyAsDouble(v.real(0)));
    }
    if (type.isInteger()) {
      return a.returns(MySqlType.BIGINT.withUnsigned(type.unsigned()), v -> v.get(0));
    }
    int digits = Types.integerDigits(type) + (type.scale() > 0 ? 1 : 0);
    return digits > BIGINT_DIGITS
        ? a.returns(Types.decimal(digits, 0), v -> v.decimal(0).setScale(0, mode))
        : a.returns(MySqlType.BIGINT, v -> v.decimal(0).setScale(0, mode).longValue());
  }

  private static Expression round(Arguments a, RoundingMode mode) {
    MySqlType type = a.convert(Conversions::plainNumber, 0).integer(1).type(0);
    if (type.isFloatingPoint()) {
      return a.returns(REAL, v -> round(v.real(0), places(v), mode));
    }
    if (type.isInteger()) {
      return a.returns(
          MySqlType.BIGINT.withUnsigned(type.unsigned()),
          v -> round(v.integer(0), type.unsigned(), places(v), mode));
    }
    MySqlType result = roundedType(a, mode);
    int scale = result.scale();
    return a.returns(
        result,
        v -> {
          int places = Math.max(-Numbers.MAX_INNER_DIGITS, Math.min(places(v), scale));
          return v.decimal(0).setScale(places, mode).setScale(scale);
        });
  }

  private static MySqlType roundedType(Arguments a, RoundingMode mode) {
    MySqlType type = a.type(0);
    int scale = type.scale();
    if (a.size() == 1) {
      scale = 0;
    } else if (a.known(1) instanceof Long places) {
      scale = (int) Math.max(0, Math.min(places, scale));
    }
    int carry = mode == RoundingMode.HALF_UP && scale < type.scale() ? 1 : 0;
    return Types.decimal(Types.integerDigits(type) + carry + scale, scale);
  }

  private static int places(Values v) {
    return v.size() == 1 ? 0 : (int) Math.max(-1000, Math.min(v.integer(1), 1000));
  }

  private static long round(long value, boolean unsigned, int places, RoundingMode mode) {
    if (places >= 0) {
      return value;
    }
    BigInteger rounded = Numbers.toDecimal(value, unsigned).setScale(places, mode).toBigInteger();
    if (!Numbers.fits(rounded, unsigned)) {
      throw SqlError.outOfRange(unsigned ? "BIGINT UNSIGNED" : "BIGINT", "round");
    }
    return rounded.longValue();
  }

  private static double round(double value, int places, RoundingMode mode) {
    double unit = BigDecimal.ONE.scaleByPowerOfTen(Math.abs(places)).doubleValue();
    double shifted = places < 0 ? value / unit : value * unit;
    if (Double.isInfinite(unit) || Double.isInfinite(shifted)) {
      return places < 0 ? 0 : value;
    }
    double whole =
        mode == RoundingMode.HALF_UP
            ? Math.rint(shifted)
            : value < 0 ? Math.ceil(shifted) : Math.floor(shifted);
    return places < 0 ? whole * unit : whole / unit;
  }
}
