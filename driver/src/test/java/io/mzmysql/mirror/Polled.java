package io.mzmysql.mirror;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Mirrors that poll, as an account that may only read. */
public final class Polled {
  private Polled() {}

  /** Makes the account, and returns the options for it. Only a wait starts a poll. */
  public static String[] options(MySqlServer server, String... more) throws SQLException {
    server.run(
        "CREATE USER IF NOT EXISTS poller IDENTIFIED BY 'poll-Passw0rd'",
        "GRANT SELECT, SHOW VIEW ON *.* TO poller");
    return Stream.concat(
            Stream.of("user=poller", "password=poll-Passw0rd", "capture=poll", "pollInterval=1h"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  static Mirror open(TestDatabase db, String... more) throws SQLException {
    return db.openMirror(options(db.server(), more));
  }

  /** The rows that have come from MySQL since the replicator started. */
  static long rowsFetched(Mirror mirror) throws SQLException {
    return mirror.number("SELECT messages_received FROM mz_internal.mz_source_statistics");
  }

  /** The rows of a table that MySQL has read, for anyone. */
  static long rowsRead(TestDatabase db, String table) throws SQLException {
    return db.mysql()
        .number(
            "SELECT count_fetch FROM performance_schema.table_io_waits_summary_by_table"
                + " WHERE object_schema = DATABASE() AND object_name = '%s'".formatted(table));
  }

  static @Nullable String error(Mirror mirror, String table) throws SQLException {
    return mirror.value(
        "SELECT error FROM mz_internal.mz_table_statuses WHERE table_name = '%s'".formatted(table));
  }
}
