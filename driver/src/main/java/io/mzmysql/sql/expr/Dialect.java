package io.mzmysql.sql.expr;

/**
 * Where the series of MySQL give different answers. Each was compared with 8.0.33, 8.4.2 or 9.6.
 */
public enum Dialect {
  MYSQL_8_0,
  MYSQL_8_4,
  MYSQL_9;

  /** The series of a version number such as 80402. */
  public static Dialect of(int version) {
    return version < 80_100 ? MYSQL_8_0 : version < 90_000 ? MYSQL_8_4 : MYSQL_9;
  }

  /** Whether a quotient is rounded at once, with no inner digits for further arithmetic. */
  public boolean roundsQuotients() {
    return this == MYSQL_9;
  }

  /** Whether the result of CAST AS DOUBLE becomes an integer by losing its fraction. */
  public boolean truncatesCastDoubles() {
    return this != MYSQL_9;
  }

  /** Whether ROLLUP over no rows gives a row of totals, and GROUPING works without ROLLUP. */
  public boolean hasGroupingSets() {
    return this == MYSQL_9;
  }

  /** Whether YEAR() gives a YEAR, which is unsigned, and not a BIGINT. */
  public boolean typesYears() {
    return this != MYSQL_8_0;
  }

  /** Whether a long number in JSON text always becomes the nearest double. */
  public boolean readsNearestJsonDoubles() {
    return this == MYSQL_9;
  }

  /** Whether LOCATE finds an equal string that has another length in bytes, such as é for e. */
  public boolean locatesByWeights() {
    return this == MYSQL_9;
  }

  /** Whether LPAD and RPAD with nothing to pad with give the string, and not an empty one. */
  public boolean keepsUnpaddedStrings() {
    return this == MYSQL_9;
  }

  /** Whether QUOTE of a binary string is text. */
  public boolean quotesBytesAsText() {
    return this != MYSQL_8_0;
  }

  /** Whether STR_TO_DATE checks a day against its month. */
  public boolean checksScannedDays() {
    return this != MYSQL_8_0;
  }

  /** Whether ADDTIME, TIMEDIFF and their like have newer rules for dates in place of times. */
  public boolean mixesDatesAndTimes() {
    return this == MYSQL_9;
  }
}
