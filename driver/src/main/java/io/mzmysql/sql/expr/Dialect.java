package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;

/**
 * Where the series of MySQL, and MariaDB, give different answers. Each was compared with 8.0.33,
 * 8.4.2, 9.6 or MariaDB 10.11. The package {@code sql.mariadb} limits what MariaDB is asked.
 */
public enum Dialect {
  MYSQL_8_0,
  MYSQL_8_4,
  MYSQL_9,
  MARIADB_10,
  /** From 11.5, which has other default collations. */
  MARIADB_11;

  /** The series of a version number such as 80402. */
  public static Dialect of(int version, boolean mariaDb) {
    if (mariaDb) {
      return version < 110_500 ? MARIADB_10 : MARIADB_11;
    }
    return version < 80_100 ? MYSQL_8_0 : version < 90_000 ? MYSQL_8_4 : MYSQL_9;
  }

  public boolean isMariaDb() {
    return this == MARIADB_10 || this == MARIADB_11;
  }

  /** The collation of an introducer or a conversion that names only the character set. */
  public Collation defaultCollation(CharacterSet set) {
    if (this == MARIADB_11 && set.isUnicode()) {
      return Collation.named(set + "_uca1400_ai_ci").orElse(set.defaultCollation());
    }
    return isMariaDb() && set == CharacterSet.UTF8MB4
        ? Collation.named("utf8mb4_general_ci").orElseThrow()
        : set.defaultCollation();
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
