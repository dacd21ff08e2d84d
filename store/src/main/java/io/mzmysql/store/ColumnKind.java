package io.mzmysql.store;

/** How a column's values are held. */
public enum ColumnKind {
  LONG,
  BYTES
}
