package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** The bit operators: on 64-bit unsigned integers, or byte by byte on binary strings. */
public final class BitFunctions {
  private BitFunctions() {}

  static void register(Registry registry) {
    registry.add("&", 2, a -> combine(a, (x, y) -> x & y));
    registry.add("|", 2, a -> combine(a, (x, y) -> x | y));
    registry.add("^", 2, a -> combine(a, (x, y) -> x ^ y));
    registry.add("<<", 2, a -> shift(a, true));
    registry.add(">>", 2, a -> shift(a, false));
    registry.add("~", 1, BitFunctions::invert);
    registry.add("BIT_COUNT", 1, BitFunctions::count);
  }

  /** Whether an operand makes the operation one on bytes. A hexadecimal literal alone does not. */
  public static boolean isBytes(Expression operand) {
    return operand.type().isBinary() && !(operand instanceof BinaryLiteral);
  }

  /** The operator over two binary strings, which must have one length. */
  public static byte[] combine(byte[] left, byte[] right, LongBinaryOperator operator) {
    if (left.length != right.length) {
      throw new SqlError(
          3513, "HY000", "Binary operands of bitwise operators must be of equal length");
    }
    byte[] result = new byte[left.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = (byte) operator.applyAsLong(left[i], right[i]);
    }
    return result;
  }

  private static Expression combine(Arguments a, LongBinaryOperator operator) {
    if (a.all().stream().allMatch(e -> e.type().isBinary() || e.type().kind() == Kind.NULL)
        && a.all().stream().anyMatch(BitFunctions::isBytes)) {
      MySqlType type = Types.string(Math.max(a.length(0), a.length(1)), Collation.BINARY);
      return a.returns(type, v -> combine(v.bytes(0), v.bytes(1), operator));
    }
    return integers(a, v -> operator.applyAsLong(v.integer(0), v.integer(1)));
  }

  private static Expression invert(Arguments a) {
    return isBytes(a.get(0))
        ? a.returns(sameLength(a), v -> combine(v.bytes(0), v.bytes(0), (x, y) -> ~x))
        : integers(a, v -> ~v.integer(0));
  }

  private static Expression shift(Arguments a, boolean left) {
    if (isBytes(a.get(0))) {
      return a.convert(Conversions::integer, 1)
          .returns(sameLength(a), v -> shift(v.bytes(0), v.integer(1), left));
    }
    return integers(
        a,
        v -> {
          long distance = v.integer(1);
          if (distance < 0 || distance >= Long.SIZE) {
            return 0L;
          }
          return left ? v.integer(0) << distance : v.integer(0) >>> distance;
        });
  }

  private static byte[] shift(byte[] bytes, long distance, boolean left) {
    byte[] result = new byte[bytes.length];
    if (distance >= 0 && distance < (long) bytes.length * Byte.SIZE) {
      byte[] moved =
          new BigInteger(1, bytes).shiftLeft((int) (left ? distance : -distance)).toByteArray();
      int kept = Math.min(moved.length, result.length);
      System.arraycopy(moved, moved.length - kept, result, result.length - kept, kept);
    }
    return result;
  }

  private static Expression count(Arguments a) {
    return isBytes(a.get(0))
        ? a.returns(MySqlType.BIGINT, v -> (long) new BigInteger(1, v.bytes(0)).bitCount())
        : a.convert(Conversions::integer)
            .returns(MySqlType.BIGINT, v -> (long) Long.bitCount(v.integer(0)));
  }

  private static Expression integers(Arguments a, Arguments.Body body) {
    return a.convert(Conversions::integer).returns(MySqlType.BIGINT_UNSIGNED, body);
  }

  private static MySqlType sameLength(Arguments a) {
    return Types.string(a.length(0), Collation.BINARY);
  }
}
