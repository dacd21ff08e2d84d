package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.SortableDouble;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Ordering;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Addition, subtraction and multiplication on longs. Each gives null where it might not be exact.
 */
final class LongArithmetic {
  private LongArithmetic() {}

  static boolean handles(Arithmetic node) {
    return !node.operator().divides()
        && fitsSigned(node.left().type())
        && fitsSigned(node.right().type());
  }

  static boolean fitsSigned(MySqlType type) {
    return Ordering.of(type).domain() != Ordering.Domain.UNSIGNED;
  }

  static Values.@Nullable Longs apply(Arithmetic node, Values.Longs left, Values.Longs right) {
    if (left.form().kind() != right.form().kind()) {
      return null;
    }
    try {
      Values.Longs result =
          left.form().equals(Form.DOUBLE)
              ? ofDoubles(node.operator(), left, right)
              : exact(node.operator(), left, right);
      boolean unsigned = node.type().unsigned() && node.type().isInteger();
      return unsigned && Arrays.stream(result.longs()).anyMatch(value -> value < 0) ? null : result;
    } catch (ArithmeticException overflow) {
      return null;
    }
  }

  /** Gives decimals more digits after the point. */
  static Values.@Nullable Longs rescale(Values.Longs values, int scale) {
    try {
      return scale < values.form().scale() ? null : scaleUp(values, scale).as(Form.decimal(scale));
    } catch (ArithmeticException overflow) {
      return null;
    }
  }

  private static Values.Longs exact(
      Arithmetic.Operator operator, Values.Longs left, Values.Longs right) {
    long[] result = new long[left.size()];
    int scale;
    if (operator == Arithmetic.Operator.MULTIPLY) {
      scale = left.form().scale() + right.form().scale();
      long[] a = left.longs();
      long[] b = right.longs();
      for (int row = 0; row < result.length; row++) {
        result[row] = Math.multiplyExact(a[row], b[row]);
      }
    } else {
      scale = Math.max(left.form().scale(), right.form().scale());
      long[] a = scaleUp(left, scale).longs();
      long[] b = scaleUp(right, scale).longs();
      boolean adds = operator == Arithmetic.Operator.ADD;
      for (int row = 0; row < result.length; row++) {
        result[row] = adds ? Math.addExact(a[row], b[row]) : Math.subtractExact(a[row], b[row]);
      }
    }
    if (scale > Form.DIGITS) {
      throw new ArithmeticException();
    }
    return new Values.Longs(
        new Form(left.form().kind(), scale), result, eitherNull(left, right), result.length);
  }

  private static Values.Longs ofDoubles(
      Arithmetic.Operator operator, Values.Longs left, Values.Longs right) {
    long[] result = new long[left.size()];
    for (int row = 0; row < result.length; row++) {
      double a = SortableDouble.decode(left.longs()[row]);
      double b = SortableDouble.decode(right.longs()[row]);
      double value =
          operator == Arithmetic.Operator.MULTIPLY
              ? a * b
              : operator == Arithmetic.Operator.ADD ? a + b : a - b;
      if (!Double.isFinite(value)) {
        throw new ArithmeticException();
      }
      result[row] = SortableDouble.encode(value);
    }
    return new Values.Longs(Form.DOUBLE, result, eitherNull(left, right), result.length);
  }

  private static Values.Longs scaleUp(Values.Longs values, int scale) {
    if (scale == values.form().scale()) {
      return values;
    }
    long factor = BigInteger.TEN.pow(scale - values.form().scale()).longValueExact();
    long[] scaled = new long[values.size()];
    for (int row = 0; row < scaled.length; row++) {
      scaled[row] = Math.multiplyExact(values.longs()[row], factor);
    }
    return new Values.Longs(Form.decimal(scale), scaled, values.nulls(), scaled.length);
  }

  static boolean @Nullable [] eitherNull(Values.Longs left, Values.Longs right) {
    if (left.nulls() == null || right.nulls() == null) {
      return left.nulls() == null ? right.nulls() : left.nulls();
    }
    boolean[] nulls = new boolean[left.size()];
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = left.isNull(row) || right.isNull(row);
    }
    return nulls;
  }
}
