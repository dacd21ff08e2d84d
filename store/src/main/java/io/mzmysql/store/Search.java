package io.mzmysql.store;

import java.util.function.IntPredicate;

/** Finds where a test that is false at first, and true from then on, turns true. */
final class Search {
  private Search() {}

  /** Returns {@code to} if the test holds nowhere. */
  static int first(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The same, quicker when the answer is close to {@code from}. */
  static int firstNear(int from, int to, IntPredicate test) {
    int low = from;
    int high = from;
    for (int step = 1; high < to && !test.test(high); step *= 2) {
      low = high + 1;
      high += step;
    }
    return first(low, Math.min(high, to), test);
  }
}
