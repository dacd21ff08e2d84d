package io.mzmysql.sql.exec;

import io.mzmysql.sql.exec.SortStep.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A stable sort by keys of which none starts another. It sorts longs that hold a few bytes of a key
 * and the entry's place, and then each run of ties, so that comparing seldom touches a key.
 */
final class KeySort {
  private static final int SHORT_RUN = 48;
  private static final int MOST_PASSES = 8;
  private static final Comparator<Entry> BY_KEY = (a, b) -> Arrays.compareUnsigned(a.key, b.key);

  private KeySort() {}

  static List<Entry> sorted(List<Entry> unsorted) {
    Entry[] entries = unsorted.toArray(new Entry[0]);
    sort(entries, 0, entries.length, 0);
    return new ArrayList<>(Arrays.asList(entries));
  }

  private static void sort(Entry[] entries, int from, int to, int pass) {
    int count = to - from;
    if (count <= SHORT_RUN || pass == MOST_PASSES) {
      Arrays.sort(entries, from, to, BY_KEY);
      return;
    }
    int start = firstDifference(entries, from, to);
    if (start == Integer.MAX_VALUE) {
      return;
    }
    int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    int width = (Long.SIZE - 1 - placeBits) / Byte.SIZE;
    Entry[] before = Arrays.copyOfRange(entries, from, to);
    long[] packed = new long[count];
    Arrays.setAll(packed, i -> bytes(before[i].key, start, width) << placeBits | i);
    Arrays.sort(packed);
    for (int i = 0, run = 0; i < count; i++) {
      entries[from + i] = before[(int) (packed[i] & ((1L << placeBits) - 1))];
      if (i + 1 == count || packed[i + 1] >>> placeBits != packed[i] >>> placeBits) {
        sort(entries, from + run, from + i + 1, pass + 1);
        run = i + 1;
      }
    }
  }

  private static int firstDifference(Entry[] entries, int from, int to) {
    int first = Integer.MAX_VALUE;
    for (int i = from + 1; i < to; i++) {
      int at = Arrays.mismatch(entries[from].key, entries[i].key);
      first = at < 0 ? first : Math.min(first, at);
    }
    return first;
  }

  private static long bytes(byte[] key, int start, int width) {
    long bytes = 0;
    for (int at = start; at < start + width; at++) {
      bytes = bytes << Byte.SIZE | (at < key.length ? Byte.toUnsignedInt(key[at]) : 0);
    }
    return bytes;
  }
}
