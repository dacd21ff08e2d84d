package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/** The extremes of some numbers, nulls aside. With no number, {@code least > greatest}. */
record LongBounds(long least, long greatest) {
  static LongBounds of(Vector vector) {
    return vector.kind() == ColumnKind.LONG
        ? of(vector.longs(), vector.nulls(), vector.size())
        : new LongBounds(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  static LongBounds of(long[] values, boolean @Nullable [] nulls, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        least = Math.min(least, values[row]);
        greatest = Math.max(greatest, values[row]);
      }
    }
    return new LongBounds(least, greatest);
  }
}
