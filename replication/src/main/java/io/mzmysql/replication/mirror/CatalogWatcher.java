package io.mzmysql.replication.mirror;

import io.mzmysql.replication.schema.TableName;
import java.util.Set;

/** Sees every catalog before readers do. It runs as the writer, so it must not wait for one. */
public interface CatalogWatcher {
  /**
   * The catalog is about to be published.
   *
   * @param removed the tables that were dropped or renamed; another may have taken the name
   */
  void changes(Catalog catalog, Set<TableName> removed);
}
