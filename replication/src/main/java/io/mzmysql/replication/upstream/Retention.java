package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds how long the server keeps its binlogs. */
public final class Retention {
  private static final Duration SHORT = Duration.ofDays(1);

  private Retention() {}

  /** What to say about a retention that a night's pause would outlast. */
  public static Optional<String> warning(@Nullable Duration retention) {
    if (retention == null || retention.compareTo(SHORT) >= 0) {
      return Optional.empty();
    }
    return Optional.of(
        ("Binlog retention is only %d seconds, so a longer pause means a new copy. Raise"
                + " binlog_expire_logs_seconds, or 'binlog retention hours' on RDS.")
            .formatted(retention.toSeconds()));
  }

  /** Null when binlogs never expire. */
  public static @Nullable Duration read(Connection connection, ServerFacts facts)
      throws SQLException {
    Duration managed = ofRds(connection);
    if (managed != null) {
      return managed;
    }
    long seconds = Long.parseLong(facts.variable("binlog_expire_logs_seconds"));
    boolean expires = seconds > 0 && !facts.variable("binlog_expire_logs_auto_purge").equals("OFF");
    return expires ? Duration.ofSeconds(seconds) : null;
  }

  /** RDS ignores MySQL's variable. Its own setting is NULL at first, which keeps nothing. */
  private static @Nullable Duration ofRds(Connection connection) throws SQLException {
    if (Queries.rows(
            connection,
            "SELECT 1 FROM information_schema.tables"
                + " WHERE table_schema = 'mysql' AND table_name = 'rds_configuration'")
        .isEmpty()) {
      return null;
    }
    List<List<String>> hours =
        Queries.rows(
            connection,
            "SELECT CAST(IFNULL(value, 0) AS UNSIGNED) FROM mysql.rds_configuration"
                + " WHERE name = 'binlog retention hours'");
    return hours.isEmpty() ? null : Duration.ofHours(Long.parseLong(hours.get(0).get(0)));
  }
}
