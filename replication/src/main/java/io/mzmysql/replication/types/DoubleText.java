package io.mzmysql.replication.types;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** MySQL's text of floating-point numbers. */
public final class DoubleText {
  private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  /** Any decimal of so many digits survives the trip through a normal double. */
  private static final int SAFE_DIGITS = 15;

  private static final int LEAST_PLAIN_POINT = -14;
  private static final int GREATEST_PLAIN_POINT = 15;

  private DoubleText() {}

  /** A DOUBLE: the fewest digits that read back as the same value. */
  public static String of(double value) {
    String quick = Double.toString(value);
    if (quick.length() <= SAFE_DIGITS && quick.indexOf('E') < 0) {
      return quick.endsWith(".0") ? quick.substring(0, quick.length() - 2) : quick;
    }
    return general(shortest(value));
  }

  /** A FLOAT: six significant digits. */
  public static String ofFloat(double value) {
    return value == 0
        ? of(value)
        : general(new BigDecimal(value, FLOAT_DIGITS).stripTrailingZeros());
  }

  /** A FLOAT or DOUBLE with a declared number of decimals. */
  public static String fixed(double value, int scale) {
    BigDecimal digits = shortest(value);
    if (digits.scale() > scale) {
      digits = new BigDecimal(value);
    }
    String text = digits.abs().setScale(scale, RoundingMode.HALF_EVEN).toPlainString();
    return Math.copySign(1, value) < 0 ? "-" + text : text;
  }

  /** The decimal that MySQL converts a double to. */
  public static BigDecimal shortest(double value) {
    BigDecimal quick = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean normal = Math.abs(value) >= Double.MIN_NORMAL;
    if (value == 0 || (normal && quick.precision() <= SAFE_DIGITS)) {
      return quick;
    }
    // Before Java 19, Double.toString may give more digits than needed, or not the nearest ones.
    var exact = new BigDecimal(value);
    for (int digits = normal ? SAFE_DIGITS : 1; ; digits++) {
      BigDecimal nearest = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (nearest.doubleValue() == value) {
        return nearest.stripTrailingZeros();
      }
      // At a power of two the gap above is twice the gap below, so the farther digits may fit.
      BigDecimal above = exact.round(new MathContext(digits, RoundingMode.UP));
      if (above.doubleValue() == value) {
        return above.stripTrailingZeros();
      }
    }
  }

  private static String general(BigDecimal number) {
    int point = number.precision() - number.scale();
    if (point >= LEAST_PLAIN_POINT && (point <= GREATEST_PLAIN_POINT || number.scale() > 0)) {
      return number.toPlainString();
    }
    return number.scaleByPowerOfTen(1 - point).toPlainString() + "e" + (point - 1);
  }
}
