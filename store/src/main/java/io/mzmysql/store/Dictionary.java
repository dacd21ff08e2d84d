package io.mzmysql.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The few distinct values of a vector, so that a reader can deal with each of them once.
 *
 * @param codes for each row, the unsigned number of its value
 * @param examples for each number, a row that has the value
 */
public record Dictionary(byte[] codes, int[] examples) {
  private static final int MOST_VALUES = 256;
  private static final Dictionary TOO_MANY = new Dictionary(new byte[0], new int[0]);

  static Dictionary of(Vector vector) {
    Map<ByteBuffer, Integer> numbers = new HashMap<>();
    byte[] codes = new byte[vector.size()];
    int[] examples = new int[MOST_VALUES];
    for (int row = 0; row < codes.length; row++) {
      ByteBuffer value =
          vector.isNull(row)
              ? null
              : ByteBuffer.wrap(vector.array(), vector.offset(row), vector.length(row));
      Integer code = numbers.get(value);
      if (code == null) {
        code = numbers.size();
        if (code == MOST_VALUES) {
          return TOO_MANY;
        }
        numbers.put(value, code);
        examples[code] = row;
      }
      codes[row] = code.byteValue();
    }
    return new Dictionary(codes, Arrays.copyOf(examples, numbers.size()));
  }
}
