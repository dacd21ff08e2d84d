package io.mzmysql.sql.expr;

/**
 * Where the series of MySQL, and MariaDB, give different answers. Each was compared with 8.0.33,
 * 8.4.2, 9.6, MariaDB 10.11 or 11.8. The package {@code sql.mariadb} limits what MariaDB is asked.
 */
public enum Dialect {
  MYSQL_8_0,
  MYSQL_8_4,
  MYSQL_9,
  MARIADB_10,
  /** From 11.3, which reads an IPv4 address as an INET6. */
  MARIADB_11_4,
  /** From 11.7, where casts and variables yield their collation to columns. */
  MARIADB_11_8;

  /** The series of a version number such as 80402. */
  public static Dialect of(int version, boolean mariaDb) {
    if (mariaDb) {
      return version < 110_300 ? MARIADB_10 : version < 110_700 ? MARIADB_11_4 : MARIADB_11_8;
    }
    return version < 80_100 ? MYSQL_8_0 : version < 90_000 ? MYSQL_8_4 : MYSQL_9;
  }

  public boolean isMariaDb() {
    return compareTo(MARIADB_10) >= 0;
  }

  /** Whether it orders a join as MySQL does, as a rule. MariaDB 11 has a new model of costs. */
  public boolean joinsInUsualOrder() {
    return compareTo(MARIADB_10) <= 0;
  }

  /** How firmly the text of a cast holds on to its collation. */
  public Coercibility ofCasts() {
    return this == MARIADB_11_8 ? Coercibility.CAST : Coercibility.IMPLICIT;
  }

  /** The same for a user variable. */
  public Coercibility ofVariables() {
    return this == MARIADB_11_8 ? Coercibility.VARIABLE : Coercibility.IMPLICIT;
  }

  /** Whether averages keep their inner digits in a query with window functions. */
  public boolean keepsDigitsThroughWindows() {
    return isMariaDb();
  }

  /** Whether a choice among unsigned DECIMALs is unsigned too. */
  public boolean keepsUnsignedDecimals() {
    return this == MYSQL_8_0 || isMariaDb();
  }

  /** Whether GROUP BY also sorts, if there is no ORDER BY. */
  public boolean sortsGroups() {
    return isMariaDb();
  }

  /** Whether a computed DECIMAL is rounded at once, with no inner digits for further arithmetic. */
  public boolean roundsQuotients() {
    return this == MYSQL_9;
  }

  /** Whether the result of CAST AS DOUBLE becomes an integer by losing its fraction. */
  public boolean truncatesCastDoubles() {
    return this == MYSQL_8_0 || this == MYSQL_8_4;
  }

  /** Whether ROLLUP over no rows gives a row of totals, and GROUPING works without ROLLUP. */
  public boolean hasGroupingSets() {
    return this == MYSQL_9;
  }

  /** Whether YEAR() gives a YEAR, which is unsigned, and not a BIGINT. */
  public boolean typesYears() {
    return this != MYSQL_8_0 && !isMariaDb();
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
    return this != MYSQL_8_0 && !isMariaDb();
  }

  /** Whether STR_TO_DATE checks a day against its month. */
  public boolean checksScannedDays() {
    return this != MYSQL_8_0 && !isMariaDb();
  }

  /** Whether ADDTIME, TIMEDIFF and their like have newer rules for dates in place of times. */
  public boolean mixesDatesAndTimes() {
    return this == MYSQL_9;
  }
}
