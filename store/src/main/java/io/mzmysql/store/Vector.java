package io.mzmysql.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a block. It never changes once a reader can see it, so its arrays are
 * handed out without a copy; they may be longer than {@link #size()}.
 */
public final class Vector {
  private static final long[] NO_LONGS = {};
  private static final byte[] NO_BYTES = {};
  private static final int[] NO_OFFSETS = {0};
  private static final int OVERHEAD_BYTES = 160;

  private final ColumnKind kind;
  private int size;
  private int capacity;
  private long[] longs = NO_LONGS;
  private byte[] array = NO_BYTES;
  private int[] offsets = NO_OFFSETS;
  private boolean @Nullable [] nulls;
  private volatile @Nullable Dictionary dictionary;

  Vector(ColumnKind kind) {
    this.kind = kind;
  }

  Vector(long[] longs, boolean @Nullable [] nulls) {
    this(ColumnKind.LONG);
    this.longs = longs;
    this.nulls = nulls;
    size = longs.length;
    capacity = size;
  }

  Vector(byte[] array, int[] offsets, boolean @Nullable [] nulls) {
    this(ColumnKind.BYTES);
    this.array = array;
    this.offsets = offsets;
    this.nulls = nulls;
    size = offsets.length - 1;
    capacity = size;
  }

  public ColumnKind kind() {
    return kind;
  }

  public int size() {
    return size;
  }

  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Returns which rows are null, or null if none is. */
  public boolean @Nullable [] nulls() {
    return nulls;
  }

  public long getLong(int row) {
    return longs[row];
  }

  public long[] longs() {
    return longs;
  }

  /** Returns the array that holds the bytes of all rows. */
  public byte[] array() {
    return array;
  }

  public int offset(int row) {
    return offsets[row];
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  /** Returns a copy of the value's bytes. */
  public byte[] getBytes(int row) {
    return Arrays.copyOfRange(array, offsets[row], offsets[row + 1]);
  }

  /** Numbers the distinct values of a BYTES column; null if there are many. */
  public @Nullable Dictionary dictionary() {
    Dictionary known = dictionary;
    if (known == null) {
      known = Dictionary.of(this);
      dictionary = known;
    }
    return known.codes().length == size ? known : null;
  }

  int heapBytes() {
    long bytes = (long) Long.BYTES * longs.length + (Integer.BYTES + 1L) * offsets.length;
    bytes += OVERHEAD_BYTES + (long) array.length + (nulls == null ? 0 : nulls.length);
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  void append(long value) {
    reserve(1);
    longs[size++] = value;
  }

  void append(Row row, int column) {
    if (row.isNull(column)) {
      appendNull();
    } else if (kind == ColumnKind.LONG) {
      append(row.getLong(column));
    } else {
      append(row.array(column), row.offset(column), row.length(column));
    }
  }

  void append(Vector from, int row) {
    if (from.isNull(row)) {
      appendNull();
    } else if (kind == ColumnKind.LONG) {
      append(from.longs[row]);
    } else {
      append(from.array, from.offsets[row], from.length(row));
    }
  }

  void append(Vector source, int from, int to) {
    int count = to - from;
    reserve(count);
    if (source.nulls != null) {
      System.arraycopy(source.nulls, from, nullFlags(), size, count);
    }
    if (kind == ColumnKind.LONG) {
      System.arraycopy(source.longs, from, longs, size, count);
    } else {
      int start = source.offsets[from];
      appendBytes(source.array, start, source.offsets[to] - start);
      int shift = offsets[size] - start;
      for (int row = 1; row <= count; row++) {
        offsets[size + row] = source.offsets[from + row] + shift;
      }
    }
    size += count;
  }

  /** Appends the source's rows that {@code rows} lists between two positions. */
  void gather(Vector source, int[] rows, int from, int to) {
    if (source.nulls != null || kind == ColumnKind.BYTES) {
      for (int i = from; i < to; i++) {
        append(source, rows[i]);
      }
      return;
    }
    reserve(to - from);
    for (int i = from; i < to; i++) {
      longs[size++] = source.longs[rows[i]];
    }
  }

  private void append(byte[] bytes, int offset, int length) {
    reserve(1);
    if (length > 0) {
      appendBytes(bytes, offset, length);
    }
    offsets[size + 1] = offsets[size] + length;
    size++;
  }

  private void appendNull() {
    if (kind == ColumnKind.LONG) {
      append(0);
    } else {
      append(NO_BYTES, 0, 0);
    }
    nullFlags()[size - 1] = true;
  }

  /** Drops the rows from {@code newSize} on and keeps their room. */
  void truncate(int newSize) {
    if (nulls != null) {
      Arrays.fill(nulls, newSize, size, false);
    }
    size = newSize;
  }

  /** Returns a vector of the present rows that later appends do not disturb. */
  Vector snapshot() {
    Vector snapshot = new Vector(kind);
    snapshot.size = size;
    snapshot.longs = longs;
    snapshot.array = array;
    snapshot.offsets = offsets;
    snapshot.nulls = nulls;
    return snapshot;
  }

  private boolean[] nullFlags() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  private void appendBytes(byte[] bytes, int offset, int length) {
    int end = offsets[size];
    if (length > array.length - end) {
      array = Arrays.copyOf(array, Math.max(Math.addExact(end, length), array.length * 2));
    }
    System.arraycopy(bytes, offset, array, end, length);
  }

  private void reserve(int rows) {
    if (size + rows > capacity) {
      grow(Math.max(size + rows, capacity * 2));
    }
  }

  private void grow(int newCapacity) {
    capacity = newCapacity;
    if (kind == ColumnKind.LONG) {
      longs = Arrays.copyOf(longs, capacity);
    } else {
      offsets = Arrays.copyOf(offsets, capacity + 1);
    }
    if (nulls != null) {
      nulls = Arrays.copyOf(nulls, capacity);
    }
  }
}
