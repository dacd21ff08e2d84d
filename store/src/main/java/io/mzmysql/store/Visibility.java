package io.mzmysql.store;

/** Which entries of each key a read returns. */
public enum Visibility {
  /** The latest, unless it is a delete. */
  LIVE,
  /** The latest, even if it is a delete. */
  LATEST,
  /**
   * All that are retained, oldest first: per transaction, the old row deleted, then the new row.
   */
  HISTORY
}
