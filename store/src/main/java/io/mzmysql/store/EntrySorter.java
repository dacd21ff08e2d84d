package io.mzmysql.store;

import java.util.Arrays;

/**
 * Sorts row numbers by key, keeping equal keys in their given order. It radix-sorts on
 * abbreviations one column at a time, and compares whole keys only where those tie.
 */
final class EntrySorter {
  private static final int SHORT_RUN = 48;
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private final KeyOrder order;
  private final Vector[] keys;
  private final int[] rows;
  private final int[] spareRows;
  private final long[] prefixes;
  private final long[] sparePrefixes;

  private EntrySorter(KeyOrder order, Vector[] keys, int[] rows) {
    this.order = order;
    this.keys = keys;
    this.rows = rows;
    spareRows = new int[rows.length];
    prefixes = new long[rows.length];
    sparePrefixes = new long[rows.length];
  }

  static void sort(KeyOrder order, Vector[] keys, int[] rows) {
    for (int i = 1; i < rows.length; i++) {
      if (order.compare(keys, rows[i - 1], keys, rows[i]) > 0) {
        new EntrySorter(order, keys, rows).sortFrom(0, 0, rows.length);
        return;
      }
    }
  }

  /** Sorts rows whose key columns before {@code part} are identical. */
  private void sortFrom(int part, int from, int to) {
    if (to - from <= SHORT_RUN) {
      mergeSort(from, to);
      return;
    }
    for (int i = from; i < to; i++) {
      prefixes[i] = order.prefix(part, keys[part], rows[i]);
    }
    radixSort(from, to);
    int start = from;
    while (start < to) {
      long prefix = prefixes[start];
      int end = start + 1;
      while (end < to && prefixes[end] == prefix) {
        end++;
      }
      if (!order.isExact(part, prefix)) {
        mergeSort(start, end);
      } else if (part + 1 < keys.length) {
        sortFrom(part + 1, start, end);
      }
      start = end;
    }
  }

  private void radixSort(int from, int to) {
    long varying = 0;
    for (int i = from; i < to; i++) {
      varying |= prefixes[i] ^ prefixes[from];
    }
    int[] starts = new int[DIGIT_MASK + 2];
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      varying &= ~((long) DIGIT_MASK << shift);
      Arrays.fill(starts, 0);
      starts[0] = from;
      for (int i = from; i < to; i++) {
        starts[((int) (prefixes[i] >>> shift) & DIGIT_MASK) + 1]++;
      }
      for (int digit = 0; digit < DIGIT_MASK; digit++) {
        starts[digit + 1] += starts[digit];
      }
      for (int i = from; i < to; i++) {
        int target = starts[(int) (prefixes[i] >>> shift) & DIGIT_MASK]++;
        sparePrefixes[target] = prefixes[i];
        spareRows[target] = rows[i];
      }
      System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
      System.arraycopy(spareRows, from, rows, from, to - from);
    }
  }

  private void mergeSort(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    if (order.compare(keys, rows[middle - 1], keys, rows[middle]) <= 0) {
      return;
    }
    System.arraycopy(rows, from, spareRows, from, middle - from);
    int left = from;
    int right = middle;
    for (int target = from; left < middle; target++) {
      boolean takeLeft =
          right == to || order.compare(keys, spareRows[left], keys, rows[right]) <= 0;
      rows[target] = takeLeft ? spareRows[left++] : rows[right++];
    }
  }
}
