package io.mzmysql.jdbc.error;

import io.mzmysql.replication.types.UnsupportedValueException;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;

/** Errors that several JDBC objects raise. */
public final class JdbcErrors {
  private JdbcErrors() {}

  /** A call that the object's state or the arguments do not allow. */
  public static SQLException illegal(String message) {
    return new SQLException(message, "S1009");
  }

  public static SQLFeatureNotSupportedException unsupported(String feature) {
    return new SQLFeatureNotSupportedException(
        "mzmysql does not support " + feature + ".", "0A000", 1235);
  }

  /** MySQL's error 1792, for a write. */
  public static SQLException readOnly(String what) {
    return new SQLNonTransientException(
        "Cannot execute %s: the mirror is read-only. Send it to MySQL over a jdbc:mysql: connection, or set passthrough=true."
            .formatted(what),
        "25006",
        1792);
  }

  /** The checked form of any failure: nothing unchecked leaves the driver. */
  public static SQLException checked(Exception failure) {
    if (failure instanceof SQLException known) {
      return known;
    }
    if (failure instanceof SqlError error) {
      return withJdbcClass(error);
    }
    if (failure instanceof UnsupportedValueException value) {
      return withJdbcClass(SqlError.unsupported(String.valueOf(value.getMessage())));
    }
    return new SQLException("The mirror failed: " + failure, "HY000", failure);
  }

  private static SQLException withJdbcClass(SqlError error) {
    String message = error.getMessage();
    String state = error.sqlState();
    return switch (state.substring(0, 2)) {
      case "0A" -> new SQLFeatureNotSupportedException(message, state, error.code(), error);
      case "22" -> new BadValue(error);
      case "23" ->
          new SQLIntegrityConstraintViolationException(message, state, error.code(), error);
      case "42" -> new SQLSyntaxErrorException(message, state, error.code(), error);
      default -> new SQLException(message, state, error.code(), error);
    };
  }

  public static void requireNotNegative(long value, String name) throws SQLException {
    if (value < 0) {
      throw illegal(name + " must not be negative.");
    }
  }
}
