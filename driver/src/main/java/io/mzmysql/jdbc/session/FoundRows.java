package io.mzmysql.jdbc.session;

import io.mzmysql.sql.expr.SqlError;

/** The count that SQL_CALC_FOUND_ROWS leaves for the next statement. */
final class FoundRows {
  private static final long UNKNOWN = -1;

  private long previous = UNKNOWN;
  private long current = UNKNOWN;

  void begin() {
    previous = current;
    current = UNKNOWN;
  }

  void set(long count) {
    current = count;
  }

  long get() {
    if (previous == UNKNOWN) {
      throw SqlError.unsupported("FOUND_ROWS(), except right after a SELECT SQL_CALC_FOUND_ROWS");
    }
    return previous;
  }
}
