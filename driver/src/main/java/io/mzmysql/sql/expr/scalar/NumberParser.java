package io.mzmysql.sql.expr.scalar;

import java.math.BigDecimal;

/** Reads the number that a string starts with; zero if it starts with none. */
public final class NumberParser {
  /** Longer digit strings are far past every range, and too slow to parse exactly. */
  private static final int MAX_LENGTH = 1000;

  private NumberParser() {}

  /** Stops at the point. A value up to 2^64 - 1 keeps its bits; a larger one is 2^64 - 1. */
  public static long toLong(String text) {
    var scanner = new Scanner(text);
    scanner.skipSpaces();
    boolean negative = sign(scanner);
    long value = 0;
    while (scanner.atDigit()) {
      int digit = scanner.next() - '0';
      long next = value * 10 + digit;
      if (Long.compareUnsigned(value, Long.divideUnsigned(-1, 10)) > 0
          || Long.compareUnsigned(next, digit) < 0) {
        return negative ? Long.MIN_VALUE : -1;
      }
      value = next;
    }
    return !negative ? value : value < 0 ? Long.MIN_VALUE : -value;
  }

  public static double toDouble(String text) {
    double value = Double.parseDouble(prefix(text));
    return Math.max(-Double.MAX_VALUE, Math.min(value, Double.MAX_VALUE));
  }

  public static BigDecimal toDecimal(String text) {
    String number = prefix(text);
    int exponent = Math.max(number.indexOf('e'), number.indexOf('E'));
    boolean huge =
        number.length() > MAX_LENGTH || (exponent >= 0 && number.length() - exponent > 9);
    return Numbers.limit(huge ? BigDecimal.valueOf(toDouble(number)) : new BigDecimal(number));
  }

  private static String prefix(String text) {
    var scanner = new Scanner(text);
    scanner.skipSpaces();
    int start = scanner.position();
    sign(scanner);
    int digits = scanner.skipDigits();
    if (scanner.accept('.')) {
      digits += scanner.skipDigits();
    }
    if (digits == 0) {
      return "0";
    }
    int end = scanner.position();
    if (scanner.accept('e') || scanner.accept('E')) {
      sign(scanner);
      end = scanner.skipDigits() > 0 ? scanner.position() : end;
    }
    return text.substring(start, end);
  }

  /** Passes a sign, and tells whether it was a minus. */
  private static boolean sign(Scanner scanner) {
    return !scanner.accept('+') && scanner.accept('-');
  }
}
