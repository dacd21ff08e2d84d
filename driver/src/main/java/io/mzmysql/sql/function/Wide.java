package io.mzmysql.sql.function;

/** A number of about 106 bits, as the sum of a double and a much smaller one. */
record Wide(double high, double low) {
  static final Wide ONE = of(1);

  static Wide of(double value) {
    return new Wide(value, 0);
  }

  private static Wide sum(double a, double b) {
    double sum = a + b;
    double ofB = sum - a;
    return new Wide(sum, (a - (sum - ofB)) + (b - ofB));
  }

  Wide plus(Wide other) {
    Wide highs = sum(high, other.high);
    Wide lows = sum(low, other.low);
    Wide most = sum(highs.high, highs.low + lows.high);
    return sum(most.high, most.low + lows.low);
  }

  Wide minus(Wide other) {
    return plus(other.negated());
  }

  Wide negated() {
    return new Wide(-high, -low);
  }

  Wide times(Wide other) {
    double product = high * other.high;
    return sum(
        product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
  }

  Wide times(double factor) {
    return times(of(factor));
  }

  Wide over(Wide divisor) {
    double first = high / divisor.high;
    return sum(first, minus(divisor.times(first)).high / divisor.high);
  }

  Wide root() {
    Wide near = of(Math.sqrt(high));
    return high == 0 ? near : sum(near.high, minus(near.times(near)).high / (2 * near.high));
  }
}
