package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A result: rows stream unless its type scrolls, in which case those read so far are kept. */
public final class MirrorResultSet extends ValueGetters {
  private final @Nullable Statement statement;
  private final int type;
  private final Cursor cursor;
  private int fetchSize;
  private int fetchDirection = FETCH_FORWARD;
  private boolean closed;

  /** Takes over the rows, which are closed with this result. */
  public MirrorResultSet(@Nullable Statement statement, int type, ResultShape shape, Rows rows)
      throws SQLException {
    super(shape);
    this.statement = statement;
    this.type = rows.isFeed() ? TYPE_FORWARD_ONLY : type;
    this.cursor =
        new Cursor(
            rows, !rows.isFeed() && (type != TYPE_FORWARD_ONLY || shape.mapping().alwaysScroll()));
  }

  /** A scrollable result that belongs to no statement, as those of the database's metadata. */
  public static MirrorResultSet standalone(Rows rows, TypeMapping mapping) throws SQLException {
    return new MirrorResultSet(
        null, TYPE_SCROLL_INSENSITIVE, new ResultShape(rows.columns(), mapping, false), rows);
  }

  @Override
  @Nullable Object cell(int position) throws SQLException {
    if (!open().onRow()) {
      throw new SQLException(
          cursor.isEmpty()
              ? "Illegal operation on empty result set."
              : cursor.position() == 0
                  ? "Before start of result set. Call next first."
                  : "After end of result set.",
          "S1000");
    }
    return cursor.cell(position);
  }

  private Cursor open() throws SQLException {
    if (closed) {
      throw new SQLException("Operation not allowed after ResultSet closed.", "S1000");
    }
    return cursor;
  }

  private Cursor scrolling() throws SQLException {
    if (!open().scrolls()) {
      throw new SQLException(
          "Operation not allowed for a result set of type ResultSet.TYPE_FORWARD_ONLY.", "S1000");
    }
    return cursor;
  }

  @Override
  public boolean next() throws SQLException {
    return open().moveTo(cursor.position() + 1);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return scrolling().moveTo(cursor.position() + rows);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return scrolling().moveTo(row >= 0 ? row : cursor.count() + 1 + row);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public void beforeFirst() throws SQLException {
    absolute(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrolling().moveTo(Long.MAX_VALUE);
  }

  @Override
  public int getRow() throws SQLException {
    return open().onRow() ? (int) cursor.position() : 0;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return open().position() == 0 && !cursor.isEmpty();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return open().position() > 0 && !cursor.onRow() && !cursor.isEmpty();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return open().isLast();
  }

  @Override
  public int findColumn(String label) throws SQLException {
    open();
    return shape().find(label);
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    open();
    return shape();
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    open();
    return statement;
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    fetchSize = checkedFetchSize(rows);
  }

  /** {@code Integer.MIN_VALUE} is how an application asks Connector/J to stream. */
  public static int checkedFetchSize(int rows) throws SQLException {
    JdbcErrors.requireNotNegative(rows == Integer.MIN_VALUE ? 0 : rows, "The fetch size");
    return rows;
  }

  @Override
  public int getFetchDirection() {
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    if (checkedDirection(direction) != FETCH_FORWARD && !open().scrolls()) {
      throw JdbcErrors.illegal("A forward-only result can only be fetched forwards.");
    }
    fetchDirection = direction;
  }

  public static int checkedDirection(int direction) throws SQLException {
    if (direction < FETCH_FORWARD || direction > FETCH_UNKNOWN) {
      throw JdbcErrors.illegal("Illegal value for the fetch direction.");
    }
    return direction;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    open();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    open();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      release();
      if (statement != null && !statement.isClosed() && statement.isCloseOnCompletion()) {
        statement.close();
      }
    }
  }

  /** Closes this result on behalf of its statement. */
  public void release() {
    closed = true;
    cursor.close();
  }
}
