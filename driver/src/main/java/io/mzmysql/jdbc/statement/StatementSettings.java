package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import io.mzmysql.jdbc.result.MirrorResultSet;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The properties of a statement. */
abstract class StatementSettings implements Statement, SelfWrapper {
  private final int resultSetType;
  private long maxRows;
  private int queryTimeout;
  private int maxFieldSize;
  private int fetchSize;
  private boolean escapeProcessing;
  private boolean poolable;
  private boolean closeOnCompletion;

  StatementSettings(int resultSetType, long maxRows, boolean escapeProcessing) {
    this.resultSetType = resultSetType;
    this.maxRows = maxRows;
    poolable = this instanceof PreparedStatement;
    this.escapeProcessing = escapeProcessing;
  }

  final void requireOpen() throws SQLException {
    if (isClosed()) {
      throw JdbcErrors.illegal("No operations allowed after statement closed.");
    }
  }

  final boolean processesEscapes() {
    return escapeProcessing;
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    requireOpen();
    escapeProcessing = enable;
  }

  @Override
  public int getMaxRows() throws SQLException {
    return (int) Math.min(getLargeMaxRows(), Integer.MAX_VALUE);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    requireOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    requireOpen();
    JdbcErrors.requireNotNegative(rows, "maxRows");
    maxRows = rows;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    requireOpen();
    return queryTimeout;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    requireOpen();
    JdbcErrors.requireNotNegative(seconds, "The query timeout");
    queryTimeout = seconds;
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    requireOpen();
    return maxFieldSize;
  }

  /** As in Connector/J, the size is remembered and no value is cut. */
  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    requireOpen();
    JdbcErrors.requireNotNegative(bytes, "maxFieldSize");
    maxFieldSize = bytes;
  }

  @Override
  public int getFetchSize() throws SQLException {
    requireOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    requireOpen();
    fetchSize = MirrorResultSet.checkedFetchSize(rows);
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    MirrorResultSet.checkedDirection(direction);
  }

  @Override
  public int getResultSetType() {
    return resultSetType;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    requireOpen();
  }

  @Override
  public boolean isPoolable() throws SQLException {
    requireOpen();
    return poolable;
  }

  @Override
  public void setPoolable(boolean value) throws SQLException {
    requireOpen();
    poolable = value;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    requireOpen();
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    requireOpen();
    return closeOnCompletion;
  }
}
