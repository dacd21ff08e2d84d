package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.sql.expr.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is kept.
 *
 * @param upstream its name in the source
 * @param table as queries see it
 * @param pin null unless it keeps the columns that it was made with
 */
public record Located(Source source, TableName upstream, MirroredTable table, @Nullable Pin pin) {
  /** The columns that the table shows of a layout of its upstream table. */
  List<MirroredColumn> columnsOf(TableLayout layout) {
    if (pin == null) {
      return layout.columns();
    }
    String error = table.error() != null ? table.error() : pin.conflictWith(layout);
    if (error != null) {
      throw unreadable(table.name(), error);
    }
    return pin.served(layout);
  }

  static SqlError unreadable(TableName name, @Nullable String error) {
    return new SqlError(1194, "HY000", "Cannot read %s: %s".formatted(name, error));
  }
}
