package io.mzmysql.sql.fast;

import org.jspecify.annotations.Nullable;

/** Rows whose values are read by slot. */
interface Columns {
  boolean has(int slot);

  /** The values of the listed rows, or with null of all rows. */
  Values read(int slot, int @Nullable [] rows);

  /** As {@link #read}, but a measure of each string; null unless they are at hand as stored. */
  default @Nullable Values measure(int slot, int @Nullable [] rows, StoredMeasure measure) {
    return null;
  }
}
