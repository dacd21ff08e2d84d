package io.mzmysql.jdbc.result;

import io.mzmysql.sql.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of rows of run-time values, whose failures are checked. */
public interface Rows extends AutoCloseable {
  List<ResultColumn> columns();

  /** Whether a row may take any time to come, so that none is fetched before it is asked for. */
  default boolean isFeed() {
    return false;
  }

  boolean next() throws SQLException;

  /** The current row's value in a column, counted from 0. */
  @Nullable Object get(int column) throws SQLException;

  @Override
  void close();
}
