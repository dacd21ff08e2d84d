package io.mzmysql.replication.types;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * MySQL's binary DECIMAL, whose bytes order as the numbers do: big-endian groups of nine digits
 * counted from the point, all bits inverted for a negative number, and then the top bit inverted.
 */
public final class BinaryDecimal {
  /** So many digits always fit a long. */
  public static final int LONG_DIGITS = 18;

  private static final int GROUP = 9;
  private static final int[] GROUP_BYTES = {0, 1, 1, 2, 2, 3, 3, 4, 4, 4};
  private static final long[] POWERS = {
    1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
  };

  private final int precision;
  private final int scale;

  public BinaryDecimal(int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
  }

  int size() {
    return bytes(precision - scale) + bytes(scale);
  }

  public BigDecimal read(byte[] array, int offset) {
    // The digits gather in a long for as long as they fit, which for most values is to the end.
    BigInteger high = BigInteger.ZERO;
    long low = 0;
    int at = offset;
    for (int digit = 0; digit < precision; ) {
      int digits = groupDigits(digit);
      long group = group(array, offset, at, digits);
      if (high.signum() == 0 && low < POWERS[GROUP] * POWERS[GROUP - digits]) {
        low = low * POWERS[digits] + group;
      } else {
        high = high.signum() == 0 ? BigInteger.valueOf(low) : high;
        high = high.multiply(BigInteger.valueOf(POWERS[digits])).add(BigInteger.valueOf(group));
      }
      at += GROUP_BYTES[digits];
      digit += digits;
    }
    var value = high.signum() == 0 ? BigDecimal.valueOf(low, scale) : new BigDecimal(high, scale);
    return array[offset] < 0 ? value : value.negate();
  }

  /** The unscaled value, for a precision of at most {@link #LONG_DIGITS}. */
  long readUnscaled(byte[] array, int offset) {
    long value = 0;
    int at = offset;
    for (int digit = 0; digit < precision; ) {
      int digits = groupDigits(digit);
      value = value * POWERS[digits] + group(array, offset, at, digits);
      at += GROUP_BYTES[digits];
      digit += digits;
    }
    return array[offset] < 0 ? value : -value;
  }

  /** Packs plain text that has exactly this scale. */
  byte[] write(byte[] text, int start, int end) {
    boolean negative = text[start] == '-';
    int first = negative ? start + 1 : start;
    int next = end - precision - (scale > 0 ? 1 : 0);
    byte[] packed = new byte[size()];
    int at = 0;
    for (int digit = 0; digit < precision; ) {
      int digits = groupDigits(digit);
      if (digit == precision - scale) {
        next++; // the point
      }
      int from = Math.max(next, first);
      next += digits;
      long group = from < next ? Digits.signed(text, from, next) : 0;
      Bytes.putBigEndian(packed, at, GROUP_BYTES[digits], negative ? ~group : group);
      at += GROUP_BYTES[digits];
      digit += digits;
    }
    packed[0] ^= (byte) 0x80;
    return packed;
  }

  /** The number of digits in the group that starts at a digit. */
  private int groupDigits(int digit) {
    int odd = (precision - scale) % GROUP;
    return digit == 0 && odd > 0 ? odd : Math.min(GROUP, precision - digit);
  }

  private static long group(byte[] array, int start, int at, int digits) {
    int bits = Byte.SIZE * GROUP_BYTES[digits];
    long group = Bytes.bigEndian(array, at, GROUP_BYTES[digits]);
    if (at == start) {
      group ^= 1L << (bits - 1);
    }
    return array[start] < 0 ? group : group ^ ((1L << bits) - 1);
  }

  private static int bytes(int digits) {
    return digits / GROUP * Integer.BYTES + GROUP_BYTES[digits % GROUP];
  }
}
