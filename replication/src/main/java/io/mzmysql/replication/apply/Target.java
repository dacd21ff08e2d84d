package io.mzmysql.replication.apply;

import io.mzmysql.replication.copy.Backlog;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one name's changes go under one revision of the catalog.
 *
 * @param table null if the catalog does not have the name
 * @param rows null unless the table is stored and takes changes at once
 * @param backlog null unless its changes wait for a snapshot
 * @param cascades those that start at this table
 */
record Target(
    TableName name,
    @Nullable MirroredTable table,
    int shape,
    @Nullable TableWriter rows,
    @Nullable Backlog backlog,
    List<Cascade> cascades) {
  @Nullable TableLayout layout() {
    return table == null ? null : table.layout();
  }

  boolean isRunning() {
    return table != null && table.isRunning();
  }

  /** Whether a change to it can matter now. */
  boolean matters(boolean mayCascade) {
    return rows != null || backlog != null || (mayCascade && !cascades.isEmpty());
  }
}
