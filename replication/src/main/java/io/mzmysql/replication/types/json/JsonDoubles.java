package io.mzmysql.replication.types.json;

import java.util.stream.IntStream;

/**
 * Reads a number of JSON text as MySQL 8 does: about 17 digits times a power of ten, in floating
 * point. For long numbers this can be a few units in the last place away from the nearest double.
 */
final class JsonDoubles {
  private static final int MAX_EXPONENT = 308;
  private static final int SIGNIFICANT_DIGITS = 17;
  private static final double[] POWERS =
      IntStream.rangeClosed(0, MAX_EXPONENT)
          .mapToDouble(n -> Double.parseDouble("1e" + n))
          .toArray();

  /** The digits are gathered here for as long as they fit, and in {@link #inexact} afterwards. */
  private long exact;

  private double inexact;
  private boolean overflowed;
  private int significant = -1;
  private int exponent;

  private JsonDoubles() {}

  /** The text has JSON's syntax. The result is infinite if it is too large. */
  static double parse(String number) {
    boolean negative = number.startsWith("-");
    int mark = Math.max(number.indexOf('e'), number.indexOf('E'));
    int end = mark < 0 ? number.length() : mark;
    int point = number.indexOf('.') < 0 ? end : number.indexOf('.');
    var digits = new JsonDoubles();
    for (int i = negative ? 1 : 0; i < point; i++) {
      digits.addWhole(number.charAt(i) - '0', negative ? Long.MIN_VALUE : -1);
    }
    for (int i = point + 1; i < end; i++) {
      digits.addFraction(number.charAt(i) - '0');
    }
    double written = mark < 0 ? 0 : Double.parseDouble(number.substring(mark + 1));
    double magnitude = scale(digits.significand(), digits.exponent + written);
    return negative ? -magnitude : magnitude;
  }

  private void addWhole(int digit, long limit) {
    add(digit, Long.compareUnsigned(exact, Long.divideUnsigned(limit - digit, 10)) <= 0);
    significant++;
  }

  private void addFraction(int digit) {
    boolean fits = !overflowed && exact >>> 53 == 0;
    if (fits || significant < SIGNIFICANT_DIGITS) {
      add(digit, fits);
      exponent--;
      significant += exact == 0 ? 0 : 1;
    }
  }

  private void add(int digit, boolean fits) {
    if (fits && !overflowed) {
      exact = exact * 10 + digit;
    } else {
      inexact = significand() * 10 + digit;
      overflowed = true;
    }
  }

  private double significand() {
    if (overflowed) {
      return inexact;
    }
    return exact >= 0 ? (double) exact : Double.parseDouble(Long.toUnsignedString(exact));
  }

  private static double scale(double value, double exponent) {
    if (exponent < -MAX_EXPONENT) {
      return exponent < -2 * MAX_EXPONENT
          ? 0
          : scale(value / POWERS[MAX_EXPONENT], exponent + MAX_EXPONENT);
    } else if (exponent > MAX_EXPONENT) {
      return Double.POSITIVE_INFINITY;
    }
    return exponent < 0 ? value / POWERS[(int) -exponent] : value * POWERS[(int) exponent];
  }
}
