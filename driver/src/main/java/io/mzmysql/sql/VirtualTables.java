package io.mzmysql.sql;

import org.jspecify.annotations.Nullable;

/** A family of system tables. */
public interface VirtualTables {
  /**
   * The table of a name as typed, or null. A name that the query does not qualify is looked up with
   * the current database and, if no table at all has that name, with null.
   */
  @Nullable VirtualTable find(@Nullable String database, String name);
}
