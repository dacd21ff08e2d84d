package io.mzmysql.jdbc.error;

import io.mzmysql.sql.expr.SqlError;
import java.sql.DataTruncation;

/** Connector/J reports each of MySQL's errors of class 22 as a truncation, with SQLState 22001. */
final class BadValue extends DataTruncation {
  private static final long serialVersionUID = 1L;

  private final SqlError error;

  BadValue(SqlError error) {
    super(0, false, false, 0, 0, error);
    this.error = error;
  }

  @Override
  public String getMessage() {
    return "Data truncation: " + error.getMessage();
  }

  @Override
  public int getErrorCode() {
    return error.code();
  }
}
