package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.DoubleText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact numbers as MySQL computes them. */
public final class Numbers {
  /** MySQL calculates in nine groups of nine digits, before and after the point together. */
  public static final int MAX_INNER_DIGITS = 81;

  private static final int GROUP = 9;
  private static final int DOUBLE_DIGITS = 17;
  private static final int DOUBLE_WIDTH = 22;
  private static final int MAX_PRODUCT_SCALE = 31;
  private static final BigInteger TWO_TO_64 = BigInteger.ONE.shiftLeft(Long.SIZE);
  private static final BigDecimal LARGEST = new BigDecimal("9".repeat(MAX_INNER_DIGITS));

  private Numbers() {}

  public static BigInteger big(long value, boolean unsigned) {
    BigInteger signed = BigInteger.valueOf(value);
    return unsigned && value < 0 ? signed.add(TWO_TO_64) : signed;
  }

  public static BigDecimal toDecimal(long value, boolean unsigned) {
    return unsigned && value < 0 ? new BigDecimal(big(value, true)) : BigDecimal.valueOf(value);
  }

  /** Whether BIGINT, or BIGINT UNSIGNED, holds the value. */
  public static boolean fits(BigInteger value, boolean unsigned) {
    return unsigned
        ? value.signum() >= 0 && value.bitLength() <= Long.SIZE
        : value.bitLength() < Long.SIZE;
  }

  /** Rounds half away from zero, and stops at the ends of the range. */
  public static long toLong(BigDecimal value, boolean unsigned) {
    BigInteger whole = value.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (fits(whole, unsigned)) {
      return whole.longValue();
    }
    if (unsigned) {
      return whole.signum() < 0 ? 0 : -1;
    }
    return whole.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  /** The product; null where MySQL would first drop digits of the factors to make room. */
  public static @Nullable BigDecimal multiply(BigDecimal a, BigDecimal b) {
    BigDecimal product = a.multiply(b);
    int whole = wholeGroups(Math.max(0, product.precision() - product.scale()));
    int fraction = wholeGroups(a.scale()) + wholeGroups(b.scale());
    if (whole + fraction > MAX_INNER_DIGITS && whole <= MAX_INNER_DIGITS) {
      return null;
    }
    return product.scale() > MAX_PRODUCT_SCALE
        ? product.setScale(MAX_PRODUCT_SCALE, RoundingMode.DOWN)
        : product;
  }

  /** The quotient, cut off after as many whole groups of digits as its shown scale needs. */
  public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor, int increment) {
    if (dividend.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int padded = wholeGroups(dividend.scale()) + wholeGroups(divisor.scale());
    int scale = Math.max(padded, wholeGroups(dividend.scale() + divisor.scale() + increment));
    return limit(dividend.divide(divisor, scale, RoundingMode.DOWN));
  }

  /** The nearest value that MySQL's calculations can hold, with a scale that is not negative. */
  public static BigDecimal limit(BigDecimal value) {
    long digits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || digits < -MAX_INNER_DIGITS) {
      return BigDecimal.valueOf(0, Math.max(0, Math.min(value.scale(), MAX_INNER_DIGITS)));
    }
    if (digits > MAX_INNER_DIGITS) {
      return value.signum() < 0 ? LARGEST.negate() : LARGEST;
    }
    int room = MAX_INNER_DIGITS - wholeGroups((int) Math.max(0, digits));
    return value.setScale(Math.max(0, Math.min(value.scale(), room)), RoundingMode.DOWN);
  }

  /** A DOUBLE within a string, where MySQL has less room for it than in a result's column. */
  public static String narrowText(double value) {
    String text = DoubleText.of(value);
    for (int digits = DOUBLE_DIGITS; text.length() > DOUBLE_WIDTH; digits--) {
      BigDecimal shortest = DoubleText.shortest(value);
      BigDecimal cut =
          (shortest.precision() <= digits
                  ? shortest
                  : new BigDecimal(value, new MathContext(digits)))
              .stripTrailingZeros();
      int exponent = cut.precision() - cut.scale() - 1;
      text = cut.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }
    return text;
  }

  private static int wholeGroups(int digits) {
    return (digits + GROUP - 1) / GROUP * GROUP;
  }
}
