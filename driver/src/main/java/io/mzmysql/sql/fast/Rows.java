package io.mzmysql.sql.fast;

import java.util.Arrays;

/** Lists of row numbers. */
final class Rows {
  private Rows() {}

  static int[] all(int count) {
    return range(0, count);
  }

  static int[] range(int from, int to) {
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** The elements of {@code outer} at the listed places; -1 stays -1. */
  static int[] compose(int[] outer, int[] places) {
    int[] rows = new int[places.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = places[i] < 0 ? -1 : outer[places[i]];
    }
    return rows;
  }

  /** The rows below {@code count} that an ascending list lacks. */
  static int[] except(int count, int[] listed) {
    int[] rows = new int[count - listed.length];
    int next = 0;
    for (int row = 0, found = 0; found < rows.length; row++) {
      if (next < listed.length && listed[next] == row) {
        next++;
      } else {
        rows[found++] = row;
      }
    }
    return rows;
  }

  /** The places in a list that hold a row rather than -1. */
  static int[] notNegative(int[] rows) {
    int[] places = new int[rows.length];
    int count = 0;
    for (int place = 0; place < rows.length; place++) {
      places[count] = place;
      count += ~rows[place] >>> (Integer.SIZE - 1);
    }
    return first(places, count);
  }

  static int[] first(int[] rows, int count) {
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }
}
