package io.mzmysql.jdbc.url;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Collection;
import java.util.Comparator;

/** The errors for a URL that cannot be used. */
final class UrlErrors {
  private UrlErrors() {}

  static SQLException invalid(String message) {
    return new SQLNonTransientConnectionException(message, "08001");
  }

  static SQLException malformed(String cause) {
    return invalid(
        cause
            + " Write the URL as jdbc:mzmysql://user:password@host:3306/database?option=value, with"
            + " any @ / ? & # or % inside a name or password percent-encoded.");
  }

  static SQLException refused(String what, String reason) {
    return new SQLFeatureNotSupportedException(
        "%s is not supported: %s.".formatted(what, reason), "0A000");
  }

  static SQLException unknownOption(String name, Collection<String> known) {
    String typed = Syntax.fold(name);
    String nearest =
        known.stream()
            .min(Comparator.comparingInt(other -> distance(typed, Syntax.fold(other))))
            .orElseThrow();
    return invalid("Unknown option %s. The nearest known one is %s.".formatted(name, nearest));
  }

  /** The Levenshtein distance. */
  private static int distance(String from, String to) {
    int[] costs = new int[to.length() + 1];
    for (int j = 0; j < costs.length; j++) {
      costs[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 1; j < costs.length; j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[to.length()];
  }
}
