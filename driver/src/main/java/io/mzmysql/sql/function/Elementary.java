package io.mzmysql.sql.function;

/**
 * Powers, logarithms and trigonometry, rounded correctly. The JDK may be off by one in the last
 * binary digit, and the C library that MySQL uses almost never is. Each function takes the JDK's
 * answer for the special cases and at the ends of the range.
 */
final class Elementary {
  private static final Wide LN_2 = new Wide(0.6931471805599453, 2.3190468138462996e-17);
  private static final Wide HALF_PI = new Wide(1.5707963267948966, 6.123233995736766e-17);
  private static final double HALF_PI_REST = -1.4973849048591698e-33;
  private static final double LARGEST_ANGLE = 1e14;
  private static final double LARGEST = 1e290;

  /** Enough for 80 bits, for an argument within a quarter of pi. */
  private static final int TERMS = 24;

  /** Later terms are so small that a double holds all that counts of them. */
  private static final int WIDE_TERMS = 7;

  private static final Wide[] INVERSE_FACTORIALS = new Wide[TERMS];

  static {
    INVERSE_FACTORIALS[0] = Wide.ONE;
    for (int n = 1; n < TERMS; n++) {
      INVERSE_FACTORIALS[n] = INVERSE_FACTORIALS[n - 1].over(Wide.of(n));
    }
  }

  private Elementary() {}

  static double exp(double x) {
    double near = Math.exp(x);
    return isOrdinary(near) ? exp(Wide.of(x)) : near;
  }

  static double log(double x) {
    return wideLog(x).high();
  }

  static double log2(double x) {
    return wideLog(x).over(LN_2).high();
  }

  /** The C library does not round this one correctly, so these are its steps. */
  static double log10(double x) {
    if (!isOrdinary(x)) {
      return Math.log10(x);
    }
    int exponent = Math.getExponent(x) + (x < 1 ? 1 : 0);
    double small =
        exponent * 3.694239077158931e-13 + 0.4342944819032518 * log(Math.scalb(x, -exponent));
    return small + exponent * 0.30102999566361177;
  }

  static double pow(double base, double power) {
    double near = Math.pow(base, power);
    if (power == 2 || !isOrdinary(near) || !isOrdinary(power)) {
      return near;
    }
    return Math.copySign(exp(wideLog(Math.abs(base)).times(power)), near);
  }

  static double sin(double x) {
    return isAngle(x) ? sine(x, 0).high() : Math.sin(x);
  }

  static double cos(double x) {
    return isAngle(x) ? sine(x, 1).high() : Math.cos(x);
  }

  static double tan(double x) {
    return isAngle(x) ? sine(x, 0).over(sine(x, 1)).high() : Math.tan(x);
  }

  static double asin(double x) {
    return angle(Math.asin(x), Wide.of(x), otherSide(x));
  }

  static double acos(double x) {
    return angle(Math.acos(x), otherSide(x), Wide.of(x));
  }

  static double atan2(double y, double x) {
    double near = Math.atan2(y, x);
    return isOrdinary(y) && isOrdinary(x) ? angle(near, Wide.of(y), Wide.of(x)) : near;
  }

  private static boolean isOrdinary(double x) {
    return Math.abs(x) > 1 / LARGEST && Math.abs(x) < LARGEST;
  }

  private static boolean isAngle(double x) {
    return isOrdinary(x) && Math.abs(x) < LARGEST_ANGLE;
  }

  private static Wide otherSide(double x) {
    return Wide.ONE.minus(Wide.of(x).times(x)).root();
  }

  /** One step of Newton's method from a nearly right angle. */
  private static double angle(double near, Wide y, Wide x) {
    if (!isOrdinary(near)) {
      return near;
    }
    Wide sin = sine(near, 0);
    Wide cos = sine(near, 1);
    return near + y.times(cos).minus(x.times(sin)).high() / x.times(cos).plus(y.times(sin)).high();
  }

  /** The sine of an angle that is turned further by some right angles. */
  private static Wide sine(double x, int quarters) {
    double turns = Math.rint(x / HALF_PI.high());
    Wide rest =
        Wide.of(x)
            .minus(Wide.of(HALF_PI.high()).times(turns))
            .minus(Wide.of(HALF_PI.low()).times(turns))
            .minus(Wide.of(HALF_PI_REST * turns));
    int quadrant = (int) (((long) turns + quarters) & 3);
    Wide square = rest.times(rest).negated();
    Wide value = quadrant % 2 == 0 ? series(square, 1, 2).times(rest) : series(square, 0, 2);
    return quadrant < 2 ? value : value.negated();
  }

  private static double exp(Wide x) {
    double twos = Math.rint(x.high() / LN_2.high());
    return Math.scalb(series(x.minus(LN_2.times(twos)), 0, 1).high(), (int) twos);
  }

  private static Wide wideLog(double x) {
    int twos = (int) Math.rint(Math.log(x) / LN_2.high());
    double nearOne = Math.scalb(x, -twos);
    Wide near = Wide.of(Math.log(nearOne));
    Wide powerLessOne = series(near, 1, 1).times(near);
    double error = Wide.of(nearOne - 1).minus(powerLessOne).high() / nearOne;
    return LN_2.times(twos).plus(near.plus(Wide.of(error)));
  }

  /** The sum of the powers of x, over every so many of the factorials from the first. */
  private static Wide series(Wide x, int first, int step) {
    int n = TERMS - 1 - (TERMS - 1 - first) % step;
    double tail = 0;
    for (; n >= WIDE_TERMS; n -= step) {
      tail = tail * x.high() + INVERSE_FACTORIALS[n].high();
    }
    Wide sum = Wide.of(tail);
    for (; n >= first; n -= step) {
      sum = sum.times(x).plus(INVERSE_FACTORIALS[n]);
    }
    return sum;
  }
}
