package io.mzmysql.replication.position;

import java.util.Arrays;

/** Sets of numbers held as sorted, disjoint pairs of (first, last + 1). No input is changed. */
final class Intervals {
  static final long[] NONE = {};

  private Intervals() {}

  static long[] union(long[] left, long[] right) {
    return combine(left, right, true);
  }

  static long[] minus(long[] left, long[] right) {
    return combine(left, right, false);
  }

  static boolean contains(long[] bounds, long number) {
    int at = Arrays.binarySearch(bounds, number);
    return at >= 0 ? at % 2 == 0 : ~at % 2 == 1;
  }

  static long size(long[] bounds) {
    long size = 0;
    for (int i = 0; i < bounds.length; i += 2) {
      size += bounds[i + 1] - bounds[i];
    }
    return size;
  }

  /** Sweeps both sets' bounds; an odd count of bounds passed means "inside". */
  private static long[] combine(long[] left, long[] right, boolean union) {
    long[] result = new long[left.length + right.length];
    int size = 0;
    int l = 0;
    int r = 0;
    while (l < left.length || r < right.length) {
      long bound =
          r == right.length || (l < left.length && left[l] <= right[r]) ? left[l] : right[r];
      l += l < left.length && left[l] == bound ? 1 : 0;
      r += r < right.length && right[r] == bound ? 1 : 0;
      boolean inside = union ? l % 2 == 1 || r % 2 == 1 : l % 2 == 1 && r % 2 == 0;
      if (inside != (size % 2 == 1)) {
        result[size++] = bound;
      }
    }
    return Arrays.copyOf(result, size);
  }
}
