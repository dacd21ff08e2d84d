package io.mzmysql.replication.poll;

import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Watches the server's count of statements that can swap two tables. It counts one when it starts,
 * so a statement that was counted lately may have yet to ask for its locks.
 */
final class Renames {
  private static final Duration LONGEST_START = Duration.ofSeconds(10);

  private String noted = "";
  private long changedNanos;

  /** Notes the present count, and says whether a statement that it includes may still act. */
  boolean noteAndDoubt(Connection connection) throws SQLException {
    String now = count(connection);
    if (!now.equals(noted)) {
      noted = now;
      changedNanos = System.nanoTime();
    }
    return System.nanoTime() - changedNanos < LONGEST_START.toNanos();
  }

  boolean haveGrown(Connection connection) throws SQLException {
    return !count(connection).equals(noted);
  }

  private static String count(Connection connection) throws SQLException {
    return Queries.rows(
            connection,
            "SHOW GLOBAL STATUS WHERE variable_name IN ('Com_rename_table', 'Com_alter_table')")
        .toString();
  }
}
