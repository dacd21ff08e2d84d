package io.mzmysql.sql.exec;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.tree.OrderKey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the values of some keys into bytes that are equal and ordered just as the values are. */
final class KeyWriter {
  private final OrderKey[] keys;
  private final Ordering[] orderings;
  private byte[] bytes = new byte[32];
  private int length;
  private int inversion;

  KeyWriter(List<OrderKey> keys) {
    this.keys = keys.toArray(OrderKey[]::new);
    orderings = keys.stream().map(key -> Ordering.of(key.value().type())).toArray(Ordering[]::new);
  }

  /** The key of the frame's row. */
  byte[] key(Frame frame) {
    return keys.length == 0 ? new byte[0] : key(keys[0].value().evaluate(frame), frame);
  }

  /** The same when the first value is already known. */
  byte[] key(@Nullable Object first, Frame frame) {
    length = 0;
    for (int i = 0; i < keys.length; i++) {
      inversion = keys[i].descending() ? 0xFF : 0;
      write(i == 0 ? first : keys[i].value().evaluate(frame), orderings[i]);
    }
    return Arrays.copyOf(bytes, length);
  }

  private void write(@Nullable Object value, Ordering ordering) {
    put(value == null ? 0 : 1);
    if (value == null) {
      return;
    }
    Object key = ordering.key(value);
    if (key instanceof Long number) {
      putSigned(number, Long.BYTES);
    } else if (key instanceof Double number) {
      long bits = Double.doubleToLongBits(number);
      putSigned(bits < 0 ? bits ^ Long.MAX_VALUE : bits, Long.BYTES);
    } else if (key instanceof BigDecimal number) {
      putDecimal(number);
    } else {
      putTerminated(key instanceof Json json ? json.key() : ((Ordering.BytesKey) key).bytes());
    }
  }

  /** The sign, the place of the point, then the digits, which end in no zero. */
  private void putDecimal(BigDecimal number) {
    put(number.signum() + 1);
    inversion ^= number.signum() < 0 ? 0xFF : 0;
    putSigned(number.precision() - number.scale(), Short.BYTES);
    BigInteger unscaled = number.unscaledValue().abs();
    // BigInteger's own conversion is many times slower.
    String digits =
        unscaled.bitLength() < Long.SIZE
            ? Long.toString(unscaled.longValue())
            : unscaled.toString();
    for (int i = 0; i < digits.length(); i++) {
      put(digits.charAt(i));
    }
    put(0);
  }

  /** A zero is followed by 1 inside the bytes and by 0 at their end, so no key starts another. */
  private void putTerminated(byte[] value) {
    for (byte each : value) {
      put(each);
      if (each == 0) {
        put(1);
      }
    }
    put(0);
    put(0);
  }

  private void putSigned(long value, int width) {
    int top = (width - 1) * Byte.SIZE;
    put((int) (value >> top) ^ 0x80);
    for (int shift = top - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      put((int) (value >> shift));
    }
  }

  private void put(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) (value ^ inversion);
  }
}
