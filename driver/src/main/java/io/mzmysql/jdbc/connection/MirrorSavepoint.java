package io.mzmysql.jdbc.connection;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.sql.SQLException;
import java.sql.Savepoint;

/** MySQL's savepoints all have names. */
record MirrorSavepoint(String name) implements Savepoint {
  @Override
  public int getSavepointId() throws SQLException {
    throw JdbcErrors.unsupported("savepoint ids");
  }

  @Override
  public String getSavepointName() {
    return name;
  }
}
