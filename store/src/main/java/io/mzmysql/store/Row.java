package io.mzmysql.store;

import java.util.Arrays;

/**
 * A mutable tuple, meant to be reused. Bytes are slices of the caller's arrays; the store copies
 * them when it takes the row. Every column starts as null.
 */
public final class Row {
  private static final byte[] NO_BYTES = {};

  private final long[] numbers;
  private final byte[][] arrays;
  private final int[] offsets;
  private final int[] lengths;
  private final boolean[] nulls;

  public Row(int width) {
    numbers = new long[width];
    arrays = new byte[width][];
    offsets = new int[width];
    lengths = new int[width];
    nulls = new boolean[width];
    Arrays.fill(arrays, NO_BYTES);
    Arrays.fill(nulls, true);
  }

  public static Row ofLongs(long... values) {
    Row row = new Row(values.length);
    for (int column = 0; column < values.length; column++) {
      row.setLong(column, values[column]);
    }
    return row;
  }

  public int width() {
    return nulls.length;
  }

  public void setNull(int column) {
    setLong(column, 0);
    nulls[column] = true;
  }

  public void setLong(int column, long value) {
    numbers[column] = value;
    lengths[column] = 0;
    nulls[column] = false;
  }

  public void setBytes(int column, byte[] value) {
    setBytes(column, value, 0, value.length);
  }

  public void setBytes(int column, byte[] array, int offset, int length) {
    numbers[column] = 0;
    arrays[column] = array;
    offsets[column] = offset;
    lengths[column] = length;
    nulls[column] = false;
  }

  /** Takes a value of another row, sharing its bytes. */
  public void set(int column, Row from, int fromColumn) {
    numbers[column] = from.numbers[fromColumn];
    arrays[column] = from.arrays[fromColumn];
    offsets[column] = from.offsets[fromColumn];
    lengths[column] = from.lengths[fromColumn];
    nulls[column] = from.nulls[fromColumn];
  }

  /** Takes a value of a vector, sharing its bytes. */
  public void set(int column, Vector from, int row) {
    if (from.isNull(row)) {
      setNull(column);
    } else if (from.kind() == ColumnKind.LONG) {
      setLong(column, from.getLong(row));
    } else {
      setBytes(column, from.array(), from.offset(row), from.length(row));
    }
  }

  public boolean isNull(int column) {
    return nulls[column];
  }

  public long getLong(int column) {
    return numbers[column];
  }

  public byte[] array(int column) {
    return arrays[column];
  }

  public int offset(int column) {
    return offsets[column];
  }

  public int length(int column) {
    return lengths[column];
  }

  /** Returns a copy of the value's bytes. */
  public byte[] getBytes(int column) {
    int length = lengths[column];
    return length == 0
        ? NO_BYTES
        : Arrays.copyOfRange(arrays[column], offsets[column], offsets[column] + length);
  }

  /** Whether two values are identical, byte for byte; null is identical to null. */
  public boolean same(int column, Row other, int otherColumn) {
    int length = lengths[column];
    int from = offsets[column];
    int otherFrom = other.offsets[otherColumn];
    return nulls[column] == other.nulls[otherColumn]
        && numbers[column] == other.numbers[otherColumn]
        && length == other.lengths[otherColumn]
        && (length == 0
            || Arrays.equals(
                arrays[column],
                from,
                from + length,
                other.arrays[otherColumn],
                otherFrom,
                otherFrom + length));
  }

  /** Returns a row that shares no bytes with this one. */
  public Row copy() {
    Row copy = new Row(width());
    for (int column = 0; column < width(); column++) {
      copy.set(column, this, column);
      copy.arrays[column] = getBytes(column);
      copy.offsets[column] = 0;
    }
    return copy;
  }
}
