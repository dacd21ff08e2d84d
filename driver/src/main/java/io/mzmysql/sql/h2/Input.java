package io.mzmysql.sql.h2;

/** What one reference to the table {@code INPUT} reads. */
interface Input {
  /** Starts again before the first row. */
  void open();

  boolean next();

  /** The current row's {@code ROW_KEY}. */
  default byte[] key() {
    throw new IllegalStateException("This input has no key");
  }

  /**
   * The factor by which reading this input raises the cost of a join, less one.
   *
   * @param position where it would stand in the join; H2 has just asked about the earlier places
   */
  default double cost(int position) {
    return 1;
  }
}
