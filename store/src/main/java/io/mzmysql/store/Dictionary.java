package io.mzmysql.store;

import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The few distinct values of a vector, so that a reader can deal with each of them once.
 *
 * @param codes for each row, the unsigned number of its value
 * @param examples for each number, a row that has the value
 */
public record Dictionary(byte[] codes, int[] examples) {
  private static final int MOST_VALUES = 256;
  private static final int SLOTS = 4 * MOST_VALUES;
  private static final Dictionary TOO_MANY = new Dictionary(new byte[0], new int[0]);

  static Dictionary of(Vector vector) {
    byte[] codes = new byte[vector.size()];
    int[] examples = new int[MOST_VALUES];
    int count = 0;
    // Open addressing; an entry is a value's number plus one.
    short[] entries = new short[SLOTS];
    CRC32C hash = new CRC32C();
    for (int row = 0; row < codes.length; row++) {
      hash.reset();
      hash.update(vector.array(), vector.offset(row), vector.length(row));
      int slot = (int) hash.getValue() & (SLOTS - 1);
      while (entries[slot] != 0 && !same(vector, row, examples[entries[slot] - 1])) {
        slot = (slot + 1) & (SLOTS - 1);
      }
      if (entries[slot] == 0) {
        if (count == MOST_VALUES) {
          return TOO_MANY;
        }
        examples[count++] = row;
        entries[slot] = (short) count;
      }
      codes[row] = (byte) (entries[slot] - 1);
    }
    return new Dictionary(codes, Arrays.copyOf(examples, count));
  }

  private static boolean same(Vector vector, int a, int b) {
    byte[] bytes = vector.array();
    return vector.isNull(a) == vector.isNull(b)
        && Arrays.equals(
            bytes,
            vector.offset(a),
            vector.offset(a + 1),
            bytes,
            vector.offset(b),
            vector.offset(b + 1));
  }
}
