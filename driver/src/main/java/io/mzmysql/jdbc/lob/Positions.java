package io.mzmysql.jdbc.lob;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.sql.SQLException;

/** Checks positions in a large object, which count from 1. */
final class Positions {
  private Positions() {}

  /** The offset of a position, which may be just past the end. */
  static int offset(long position, int size) throws SQLException {
    if (position < 1 || position > size + 1L) {
      throw JdbcErrors.illegal(
          "Position %d is outside the object's length of %d.".formatted(position, size));
    }
    return (int) (position - 1);
  }

  /** The offset after so many units from an offset, or after all that there are. */
  static int end(int offset, long length, int size) throws SQLException {
    JdbcErrors.requireNotNegative(length, "The length");
    return offset + (int) Math.min(length, size - offset);
  }
}
