package io.mzmysql.replication.mirror;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import org.jspecify.annotations.Nullable;

/**
 * What a name stood for before some version: a table in any status, a view, or nothing. Of the
 * entries of one name, the earliest recorded that reaches past a version holds at that version.
 *
 * @param recorded the version that made this entry
 * @param until the first version for which it no longer holds
 */
public record Former(
    TableName name,
    long recorded,
    long until,
    @Nullable MirroredTable table,
    @Nullable ViewDefinition view) {

  /** The store table with its rows, or {@link MirroredTable#NOT_STORED}. */
  long storeId() {
    return table == null ? MirroredTable.NOT_STORED : table.storeId();
  }

  Former with(MirroredTable other) {
    return new Former(name, recorded, until, other, view);
  }
}
