package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Signs, remainders, powers, logarithms, trigonometry and random numbers. */
final class NumericFunctions {
  private static final MySqlType REAL = Types.real(MySqlType.FLOATING);

  private NumericFunctions() {}

  static void register(Registry registry) {
    registry.add("ABS", 1, NumericFunctions::abs);
    registry.add(
        "SIGN", 1, a -> a.real().returns(MySqlType.BIGINT, v -> (long) Math.signum(v.real(0))));
    registry.add(
        "MOD",
        2,
        a -> Operators.arithmetic(Arithmetic.Operator.MODULO, a.get(0), a.get(1), a.settings()));
    registry.add("PI", 0, a -> Literal.of(Math.PI, Types.real(6).withLength(8)));
    registry.add("RAND", 0, 1, NumericFunctions::random);
    registry.add("POW POWER", 2, a -> real(a, v -> Elementary.pow(v.real(0), v.real(1))));
    registry.add("SQRT", 1, a -> partial(a, x -> x >= 0, Math::sqrt));
    registry.add("EXP", 1, a -> total(a, Elementary::exp));
    registry.add("LN", 1, a -> partial(a, x -> x > 0, Elementary::log));
    registry.add(
        "LOG", 1, 2, a -> a.size() == 1 ? partial(a, x -> x > 0, Elementary::log) : logarithm(a));
    registry.add("LOG2", 1, a -> partial(a, x -> x > 0, Elementary::log2));
    registry.add("LOG10", 1, a -> partial(a, x -> x > 0, Elementary::log10));
    registry.add("SIN", 1, a -> total(a, Elementary::sin));
    registry.add("COS", 1, a -> total(a, Elementary::cos));
    registry.add("TAN", 1, a -> total(a, Elementary::tan));
    registry.add("COT", 1, a -> total(a, x -> 1 / Elementary.tan(x)));
    registry.add("ASIN", 1, a -> partial(a, x -> Math.abs(x) <= 1, Elementary::asin));
    registry.add("ACOS", 1, a -> partial(a, x -> Math.abs(x) <= 1, Elementary::acos));
    registry.add(
        "ATAN ATAN2",
        1,
        2,
        a -> real(a, v -> Elementary.atan2(v.real(0), v.size() == 1 ? 1 : v.real(1))));
    registry.add("DEGREES", 1, a -> total(a, x -> x * (180 / Math.PI) + 0));
    registry.add("RADIANS", 1, a -> total(a, x -> x * (Math.PI / 180) + 0));
  }

  private static Expression abs(Arguments a) {
    boolean inner = Conversions.hasInnerScale(a.get(0));
    MySqlType type = a.convert(Conversions::plainNumber).type(0);
    if (type.isFloatingPoint()) {
      return a.returns(
          Types.real(type.scale()).withUnsigned(type.unsigned()), v -> Math.abs(v.real(0)));
    }
    if (type.kind() == Kind.DECIMAL) {
      Expression exact = a.returns(type.withZerofill(false), v -> v.decimal(0).abs());
      return inner ? Rounded.result(exact, a.settings()) : exact;
    }
    return a.returns(
        Types.integer(Types.precision(type), type.unsigned()),
        v -> {
          if (!type.unsigned() && v.integer(0) == Long.MIN_VALUE) {
            throw SqlError.outOfRange("BIGINT", "abs");
          }
          return type.unsigned() ? v.integer(0) : Math.abs(v.integer(0));
        });
  }

  private static Expression logarithm(Arguments a) {
    return real(
        a,
        v ->
            v.real(0) <= 0 || v.real(0) == 1 || v.real(1) <= 0
                ? null
                : Elementary.log(v.real(1)) / Elementary.log(v.real(0)));
  }

  private static Expression total(Arguments a, DoubleUnaryOperator function) {
    return partial(a, x -> true, function);
  }

  private static Expression partial(
      Arguments a, DoublePredicate defined, DoubleUnaryOperator function) {
    return real(a, v -> defined.test(v.real(0)) ? function.applyAsDouble(v.real(0)) : null);
  }

  private static Expression real(Arguments a, Function<Values, @Nullable Double> function) {
    String name = a.name().toLowerCase(Locale.ROOT);
    return a.real()
        .nullable()
        .returns(
            REAL,
            v -> {
              Double result = function.apply(v);
              if (result != null && !Double.isFinite(result)) {
                throw SqlError.outOfRange("DOUBLE", name);
              }
              return result;
            });
  }

  /** A constant seed starts a sequence, which MySQL hands out in the order of its own plan. */
  private static Expression random(Arguments a) {
    a.unrepeatable().seesNulls().nullable(false).convert(Conversions::integer);
    if (a.size() == 0) {
      return a.returns(REAL, v -> ThreadLocalRandom.current().nextDouble());
    }
    boolean sequence = a.get(0).constant();
    Object firstUse = new Object();
    return a.returns(
        REAL,
        v -> {
          if (sequence
              && !v.equals(v.frame().execution().remember(firstUse, frame -> v, v.frame()))) {
            throw SqlError.unsupported("RAND with a constant seed for more than one row");
          }
          return firstRandom(v.get(0) == null ? 0 : v.integer(0));
        });
  }

  private static double firstRandom(long seed) {
    long modulus = 0x3FFF_FFFF;
    long first = Integer.toUnsignedLong((int) (seed * 0x10001 + 55_555_555)) % modulus;
    long second = Integer.toUnsignedLong((int) (seed * 0x1000_0001)) % modulus;
    return (double) ((first * 3 + second) % modulus) / modulus;
  }
}
