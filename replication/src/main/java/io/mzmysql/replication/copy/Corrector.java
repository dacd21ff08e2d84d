package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.MirroredTable;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The source of changes that brings copied rows to one point in MySQL's history: the binlog stream,
 * or polls. Safe for any thread.
 */
public interface Corrector {
  /** Waits until a SELECT sees all the changes that have been delivered. */
  void awaitVisible(Connection connection) throws SQLException, InterruptedException;

  /** Has an action run as the writer, once all that MySQL has committed by now is delivered. */
  void atUpperMark(Connection connection, Runnable action) throws SQLException;

  /** Has an action run as the writer, when changes are next asked for in any case. */
  void atNextTurn(Runnable action);

  /**
   * Whether no DDL that has yet to be delivered has changed a table, which the connection locks.
   */
  boolean knowsDefinition(MirroredTable table, Connection connection) throws SQLException;

  /** For the rows of one result. Null if nothing is to be noted of them. */
  @Nullable Tally tally(MirroredTable table);

  /** Whether the mirror works out cascades itself, and so needs the rows that they pass through. */
  boolean derivesCascades();
}
