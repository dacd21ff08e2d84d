package io.mzmysql.replication.upstream;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's product and release.
 *
 * @param number as in a versioned comment: 80402 for 8.4.2; 0 if the text holds none
 */
public record ServerVersion(boolean isMariaDb, int number) {
  /** MariaDB 10 greets with 5.5.5- in front. Aurora has a word in place of the third number. */
  private static final Pattern NUMBERS =
      Pattern.compile("(?:5\\.5\\.5-(?=.*MariaDB))?(\\d{1,3})\\.(\\d{1,2})(?:\\.(\\d{1,2}))?");

  private static final String MARIADB_PREFIX = "5.5.5-";
  static final String AURORA = "mysql_aurora";

  private static final int OLDEST_MYSQL = 8_00_00;
  private static final int OLDEST_MARIADB = 10_11_00;

  /** The first release of Aurora 3 is based on this one. */
  private static final int OLDEST_AURORA = 8_00_23;

  public static ServerVersion parse(String text) {
    boolean isMariaDb = isMariaDb(text);
    Matcher parts = NUMBERS.matcher(text);
    if (!parts.lookingAt()) {
      return new ServerVersion(isMariaDb, 0);
    }
    int number =
        Integer.parseInt(parts.group(1)) * 10_000
            + Integer.parseInt(parts.group(2)) * 100
            + (parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
    return new ServerVersion(isMariaDb, text.startsWith("8.0." + AURORA) ? OLDEST_AURORA : number);
  }

  static boolean isMariaDb(String text) {
    return text.contains("MariaDB");
  }

  /**
   * A greeting under which Connector/J can log in. It takes Aurora's for version 0, and asks a
   * MariaDB that says 10 or 11 for a variable that came with 11.1.
   */
  String forConnectorJ(String greeting) {
    if (isMariaDb && number < 11_01_00 && !greeting.startsWith(MARIADB_PREFIX)) {
      return MARIADB_PREFIX + greeting;
    }
    return greeting.replace("." + AURORA, "." + number % 100 + "-" + AURORA);
  }

  void requireSupported() throws SQLException {
    if (number < (isMariaDb ? OLDEST_MARIADB : OLDEST_MYSQL)) {
      throw new SQLFeatureNotSupportedException(
          "The server is %s %d.%d. Mirroring needs MySQL 8.0 or later, or MariaDB 10.11 or later."
              .formatted(isMariaDb ? "MariaDB" : "MySQL", number / 10_000, number / 100 % 100),
          "0A000");
    }
  }
}
