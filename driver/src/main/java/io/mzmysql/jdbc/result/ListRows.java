package io.mzmysql.jdbc.result;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of run-time values that are already in memory. */
public final class ListRows implements Rows {
  private final List<ResultColumn> columns;
  private final List<@Nullable Object[]> rows;
  private int position = -1;

  public ListRows(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  public static ResultColumn column(String label, MySqlType type) {
    return new ResultColumn(label, type, true);
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    return ++position < rows.size();
  }

  @Override
  public @Nullable Object get(int column) {
    return rows.get(position)[column];
  }

  @Override
  public void close() {}
}
