package io.mzmysql.replication.poll;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Notices DDL that moves rows between tables and leaves the dictionary as it was: a swap of twins,
 * or EXCHANGE PARTITION. A snapshot would show the rows of before it under the names of after it.
 *
 * <p>The server prepares a statement again if DDL has touched one of its tables, and counts that.
 * It also does so for harmless reasons, so the next poll locks the tables before its snapshot.
 */
final class Swaps {
  private static final int TABLES_PER_STATEMENT = 100;

  /** An ALTER is counted as it starts, and may then wait for its locks. */
  private static final Duration LONGEST_ALTER = Duration.ofMinutes(1);

  private final boolean mariaDb;
  private boolean suspected;
  private int statements;
  private String reprepared = "";
  private boolean watchesAlters;
  private String alters = "";
  private long alteredNanos;

  Swaps(boolean mariaDb) {
    this.mariaDb = mariaDb;
  }

  /**
   * Starts to watch some tables, outside any transaction. Says whether they must be locked instead.
   *
   * @param exchangeable whether one of them can take part in EXCHANGE PARTITION
   */
  boolean watch(Connection connection, List<TableName> tables, boolean exchangeable)
      throws SQLException {
    // MariaDB prepares nothing again after an exchange, so there any ALTER counts.
    watchesAlters = mariaDb && exchangeable;
    noteAlters(connection);
    try {
      prepare(connection, tables);
      reprepared = countReprepared(connection);
    } catch (SQLException e) {
      rethrowIfLost(e);
      return true;
    }
    return suspected
        || (watchesAlters && System.nanoTime() - alteredNanos < LONGEST_ALTER.toNanos());
  }

  /** Whether DDL may have touched the tables since {@link #watch}. */
  boolean mayHaveHappened(Connection connection) throws SQLException {
    try {
      for (int statement = 0; statement < statements; statement++) {
        Queries.execute(connection, "EXECUTE watch" + statement);
      }
      suspected = !countReprepared(connection).equals(reprepared);
    } catch (SQLException e) {
      rethrowIfLost(e);
      suspected = true;
    }
    return noteAlters(connection) || suspected;
  }

  private void prepare(Connection connection, List<TableName> tables) throws SQLException {
    statements = 0;
    for (int first = 0; first < tables.size(); first += TABLES_PER_STATEMENT) {
      String sql =
          tables.stream()
              .skip(first)
              .limit(TABLES_PER_STATEMENT)
              .map(table -> "SELECT 1 FROM " + table.sql() + " WHERE 0")
              .collect(Collectors.joining(" UNION ALL "));
      Queries.execute(connection, "SET @watch = " + Quote.text(sql));
      Queries.execute(connection, "PREPARE watch" + statements + " FROM @watch");
      statements++;
    }
  }

  /** A table may be gone, or the server may allow no more prepared statements. */
  private static void rethrowIfLost(SQLException e) throws SQLException {
    if (UpstreamErrors.isLost(e)) {
      throw e;
    }
  }

  private static String countReprepared(Connection connection) throws SQLException {
    return Queries.row(connection, "SHOW SESSION STATUS LIKE 'Com_stmt_reprepare'").toString();
  }

  /** Says whether the server has counted another ALTER, if those are watched. */
  private boolean noteAlters(Connection connection) throws SQLException {
    String now = watchesAlters ? Queries.status(connection, "Com_alter_table") : alters;
    if (now.equals(alters)) {
      return false;
    }
    alters = now;
    alteredNanos = System.nanoTime();
    return true;
  }
}
