package io.mzmysql.replication.mirror;

/** Whether a table can be read. */
public enum TableStatus {
  /** Readers wait. */
  COPYING,
  RUNNING,
  /** Readers get the table's error. */
  FAILED
}
