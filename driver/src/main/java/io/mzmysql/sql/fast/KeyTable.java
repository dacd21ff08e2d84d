package io.mzmysql.sql.fast;

import java.util.Arrays;

/** Numbers tuples of longs from 0, in the order in which they first appear. */
final class KeyTable {
  static final int ABSENT = -1;

  private final int width;
  private final Allowance allowance;
  private long[] keys;

  /** Open addressing; an entry is a tuple's number plus one, or 0. */
  private int[] entries = new int[64];

  private int size;

  KeyTable(int width, Allowance allowance) {
    this.width = width;
    this.allowance = allowance;
    keys = new long[width * entries.length / 2];
  }

  static int spread(long value) {
    long mixed = (value ^ (value >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> Integer.SIZE);
  }

  int size() {
    return size;
  }

  /** Returns each row's number, giving new tuples the next ones. */
  int[] add(long[][] columns, int count) {
    int[] numbers = hashes(columns, count);
    for (int row = 0; row < count; row++) {
      int at = locate(numbers[row], columns, row);
      numbers[row] = entries[at] == 0 ? insert(at, columns, row) : entries[at] - 1;
    }
    return numbers;
  }

  /**
   * Returns each row's number, or {@link #ABSENT}. Threads may share a table that they only read.
   */
  int[] find(long[][] columns, int count) {
    int[] numbers = hashes(columns, count);
    for (int row = 0; row < count; row++) {
      numbers[row] = entries[locate(numbers[row], columns, row)] - 1;
    }
    return numbers;
  }

  /** Given what {@link #add} returned and the size before it, lists each new tuple's first row. */
  static int[] firstRows(int[] numbers, int known) {
    int[] rows = new int[numbers.length];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] == known + count) {
        rows[count++] = row;
      }
    }
    return Rows.first(rows, count);
  }

  private static int[] hashes(long[][] columns, int count) {
    int[] hashes = new int[count];
    for (long[] column : columns) {
      for (int row = 0; row < count; row++) {
        hashes[row] = spread(column[row] + hashes[row]);
      }
    }
    return hashes;
  }

  private int locate(int hash, long[][] columns, int row) {
    int at = home(hash);
    while (entries[at] != 0 && !holds(entries[at] - 1, columns, row)) {
      at = (at + 1) & (entries.length - 1);
    }
    return at;
  }

  private int home(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(entries.length - 1);
  }

  private boolean holds(int number, long[][] columns, int row) {
    for (int column = 0; column < width; column++) {
      if (keys[number * width + column] != columns[column][row]) {
        return false;
      }
    }
    return true;
  }

  private int insert(int at, long[][] columns, int row) {
    for (int column = 0; column < width; column++) {
      keys[size * width + column] = columns[column][row];
    }
    entries[at] = ++size;
    if (2 * size == entries.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    allowance.take((long) Long.BYTES * keys.length + (long) Integer.BYTES * entries.length);
    keys = Arrays.copyOf(keys, 2 * keys.length);
    entries = new int[2 * entries.length];
    for (int number = 0; number < size; number++) {
      int hash = 0;
      for (int column = 0; column < width; column++) {
        hash = spread(keys[number * width + column] + hash);
      }
      int at = home(hash);
      while (entries[at] != 0) {
        at = (at + 1) & (entries.length - 1);
      }
      entries[at] = number + 1;
    }
  }
}
