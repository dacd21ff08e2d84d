package io.mzmysql.jdbc.error;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing, and so unwraps only to its own types. */
public interface SelfWrapper extends Wrapper {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!type.isInstance(this)) {
      throw JdbcErrors.illegal("Unable to unwrap to " + type.getName() + ".");
    }
    return type.cast(this);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
