package io.mzmysql.jdbc.result;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A position in a stream of rows. The current row is read in place; a row is copied only if the
 * cursor may come back to it, or must look past it.
 */
final class Cursor {
  private final Rows rows;
  private final int width;

  /** Every row fetched so far, if the cursor scrolls. */
  private final @Nullable List<@Nullable Object[]> kept;

  /** The current row, unless the stream itself is on it. */
  private @Nullable Object @Nullable [] copy;

  private long fetched;
  private boolean exhausted;

  /** From 1; 0 before the first row, and one more than the count after the last. */
  private long position;

  /** Fetches the first row, so that a query fails when it is executed if it can. */
  Cursor(Rows rows, boolean scrolls) throws SQLException {
    this.rows = rows;
    this.width = rows.columns().size();
    this.kept = scrolls ? new ArrayList<>() : null;
    if (!rows.isFeed()) {
      exists(1);
    }
  }

  boolean scrolls() {
    return kept != null;
  }

  long position() {
    return position;
  }

  boolean onRow() {
    return position >= 1 && position <= fetched;
  }

  boolean isEmpty() {
    return fetched == 0 && exhausted;
  }

  boolean isLast() throws SQLException {
    if (!onRow()) {
      return false;
    }
    if (copy == null) {
      copy = copyRow();
    }
    return !exists(position + 1);
  }

  @Nullable Object cell(int column) throws SQLException {
    return copy == null ? rows.get(column) : copy[column];
  }

  long count() throws SQLException {
    exists(Long.MAX_VALUE);
    return fetched;
  }

  /** Moves to a row, or just outside the rows if there is none there. */
  boolean moveTo(long row) throws SQLException {
    copy = null;
    // Should the fetch fail, no earlier row may pass for the current one.
    position = fetched + 1;
    boolean found = row >= 1 && exists(row);
    position = Math.max(0, Math.min(row, fetched + 1));
    if (found && kept != null) {
      copy = kept.get((int) row - 1);
    }
    return found;
  }

  void close() {
    rows.close();
  }

  private boolean exists(long row) throws SQLException {
    while (fetched < row && !exhausted) {
      if (rows.next()) {
        fetched++;
        if (kept != null) {
          kept.add(copyRow());
        }
      } else {
        exhausted = true;
        rows.close();
      }
    }
    return fetched >= row;
  }

  private @Nullable Object[] copyRow() throws SQLException {
    @Nullable Object[] row = new Object[width];
    for (int i = 0; i < width; i++) {
      row[i] = rows.get(i);
    }
    return row;
  }
}
