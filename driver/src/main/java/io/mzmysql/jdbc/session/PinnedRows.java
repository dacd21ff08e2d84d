package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.sql.QueryResult;
import io.mzmysql.sql.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query, which hold its state pinned and keep its request's clock. */
final class PinnedRows implements Rows {
  private final QueryResult rows;
  private final Pinned pinned;
  private final Request request;

  /** Guarded by this, because another thread may close the connection in mid-row. */
  private boolean closed;

  private @Nullable SQLException failure;

  PinnedRows(QueryResult rows, Pinned pinned, Request request) {
    this.rows = rows;
    this.pinned = pinned;
    this.request = request;
  }

  @Override
  public List<ResultColumn> columns() {
    return rows.columns();
  }

  @Override
  public boolean isFeed() {
    return rows.isFeed();
  }

  @Override
  public synchronized boolean next() throws SQLException {
    if (failure != null) {
      // Ending quietly would let a result that broke off pass for a whole one.
      throw failure;
    }
    request.resume();
    try {
      if (closed || request.isOverdue()) {
        throw new SQLException("The query was stopped.", "70100", 1317);
      }
      return rows.next();
    } catch (SQLException | RuntimeException e) {
      failure = request.fail(e);
      release();
      throw failure;
    } finally {
      request.pause();
    }
  }

  @Override
  public @Nullable Object get(int column) throws SQLException {
    try {
      return rows.get(column);
    } catch (RuntimeException e) {
      throw JdbcErrors.checked(e);
    }
  }

  @Override
  public void close() {
    if (isFeed()) {
      // Its reader may be waiting for the next row, with this object's monitor.
      request.cancel();
    }
    release();
  }

  private synchronized void release() {
    if (!closed) {
      closed = true;
      try (pinned) {
        rows.close();
      }
    }
  }
}
