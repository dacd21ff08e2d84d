package io.mzmysql.jdbc;

import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.replication.status.ProgressRange;
import io.mzmysql.replication.status.SourceStatistics;
import io.mzmysql.replication.status.SourceStatus;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.verify.Differences;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * The mirror's commands and system tables as methods. Get it with {@code
 * connection.unwrap(MzConnection.class)}. A wait ends at {@code waitTimeout}, or when its thread is
 * interrupted; the methods that report answer at once, also when MySQL is lost. Those that report
 * on one source mean the URL's, or else the only one.
 */
public interface MzConnection extends Connection {
  /**
   * {@code CALL mz_sync()}: waits until every table is copied and holds all that MySQL has
   * committed. Each failed table adds a warning to {@link #getWarnings}.
   */
  void sync() throws SQLException;

  /** {@code CALL mz_wait_for_gtid}: waits until queries see every transaction of a GTID set. */
  void waitForGtid(String gtidSet) throws SQLException;

  /** {@code CALL mz_reload}: starts to copy a table again. Queries on it wait for the copy. */
  void reload(String database, String table) throws SQLException;

  /** {@code OPTIMIZE TABLE t FINAL}: merges a table's parts; {@code cleanup} drops deleted rows. */
  void optimize(String database, String table, boolean cleanup) throws SQLException;

  /** The version of the present state, once every table is copied. */
  long version() throws SQLException;

  /** {@code SELECT ... AS OF}: runs a query without parameters on an earlier state. */
  ResultSet queryAsOf(String query, PointInTime point) throws SQLException;

  /** {@code SUBSCRIBE}: a table's changes. Closing the result, from any thread, ends it. */
  ResultSet subscribe(String database, String table, SubscribeOptions options) throws SQLException;

  /**
   * {@code CALL mz_verify()}: compares every table with MySQL. Each failed table adds a warning.
   */
  List<Differences> verify() throws SQLException;

  /** {@code CALL mz_verify('database.table')}. */
  Differences verify(String database, String table) throws SQLException;

  /** The row of {@code mz_internal.mz_source_statuses}. */
  SourceStatus sourceStatus() throws SQLException;

  /** The rows of {@code mz_internal.mz_source_status_history}, oldest first. */
  List<StatusChange> statusHistory() throws SQLException;

  /** The row of {@code mz_internal.mz_source_statistics}. */
  SourceStatistics sourceStatistics() throws SQLException;

  /** The rows of {@code mz_internal.mz_table_statuses}, by name. */
  List<TableReport> tableStatuses() throws SQLException;

  /** The rows of the source's progress table. */
  List<ProgressRange> progress() throws SQLException;
}
