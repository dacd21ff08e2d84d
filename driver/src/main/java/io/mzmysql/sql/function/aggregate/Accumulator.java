package io.mzmysql.sql.function.aggregate;

import org.jspecify.annotations.Nullable;

/** The state of one aggregate over one group. */
public interface Accumulator {
  /** Takes one row: the values of the aggregate's children, NULL or not. */
  void add(@Nullable Object[] values);

  /** The result over the rows so far. More rows may follow. */
  @Nullable Object result();

  /** About how much of the heap it keeps, if that grows with the rows. */
  default long heldBytes() {
    return 0;
  }
}
