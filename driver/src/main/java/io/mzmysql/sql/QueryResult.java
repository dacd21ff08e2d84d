package io.mzmysql.sql;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of rows, for one thread at a time. Its methods may throw {@code SqlError}. */
public interface QueryResult extends AutoCloseable {
  List<ResultColumn> columns();

  /** Whether a row may take any time to come. */
  default boolean isFeed() {
    return false;
  }

  boolean next() throws SQLException;

  /** The current row's run-time value in a column, counted from 0. */
  @Nullable Object get(int column);

  /** Stops reading. The view that the rows come from stays its owner's to close. */
  @Override
  void close();
}
