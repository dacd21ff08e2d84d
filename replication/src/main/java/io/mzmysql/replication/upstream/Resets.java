package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;

/** How many RESET statements a server had run when a link began, before any position was read. */
public record Resets(String count) {

  public static Resets soFar(Connection connection) throws SQLException {
    return new Resets(Queries.status(connection, "Com_reset"));
  }

  /** Ends the link after any RESET, not only of the binlog. The next link tells which it was. */
  public void requireNoMore(Connection connection) throws SQLException {
    if (!equals(soFar(connection))) {
      throw new SQLTransientException(
          "A RESET statement ran on MySQL, so its history must be checked again.",
          UpstreamErrors.LINK_FAILURE);
    }
  }

  /**
   * The same, once the second in which a binlog file was begun is over. A later reset then gives
   * the file of that name another time, even if its events are the same.
   */
  public void requireNoMoreAfter(Connection connection, long fileSecond) throws SQLException {
    Queries.execute(
        connection,
        "DO SLEEP((UNIX_TIMESTAMP() = %s) * (1.001 - MICROSECOND(NOW(6)) / 1e6))"
            .formatted(fileSecond));
    requireNoMore(connection);
  }
}
