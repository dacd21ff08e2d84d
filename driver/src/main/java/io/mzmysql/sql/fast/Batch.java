package io.mzmysql.sql.fast;

import io.mzmysql.store.Block;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, each made of one row of every side. Filters and joins only rearrange row numbers; a
 * column is read when it is first needed, for the rows that are left.
 */
final class Batch {
  /** Enough to hide the cost of a call, and few enough for the processor's cache. */
  static final int ROWS = Block.MAX_ROWS;

  private record Side(Columns columns, int @Nullable [] rows) {}

  private final Side[] sides;
  private final int size;
  private final Map<Integer, Values> read = new HashMap<>();

  private Batch(Side[] sides, int size) {
    this.sides = sides;
    this.size = size;
  }

  static Batch of(Columns columns, int size) {
    return new Batch(new Side[] {new Side(columns, null)}, size);
  }

  int size() {
    return size;
  }

  Values slot(int slot) {
    return read.computeIfAbsent(slot, this::readSlot);
  }

  /** See {@link Columns#measure}. */
  @Nullable Values measure(int slot, StoredMeasure measure) {
    Side side = sideOf(slot);
    return side.columns().measure(slot, side.rows(), measure);
  }

  private Values readSlot(int slot) {
    Side side = sideOf(slot);
    return side.columns().read(slot, side.rows());
  }

  private Side sideOf(int slot) {
    for (Side side : sides) {
      if (side.columns().has(slot)) {
        return side;
      }
    }
    throw new IllegalStateException("No side of the batch has slot " + slot);
  }

  /** Keeps the rows of an ascending list. */
  Batch keep(int[] rows) {
    return rows.length == size ? this : select(rows);
  }

  /** Lists rows in any order, and any number of times. */
  Batch select(int[] rows) {
    Side[] picked = new Side[sides.length];
    for (int i = 0; i < picked.length; i++) {
      int[] own = sides[i].rows();
      picked[i] = new Side(sides[i].columns(), own == null ? rows : Rows.compose(own, rows));
    }
    return new Batch(picked, rows.length);
  }

  /** Adds a side, with one of its rows, or -1 for NULLs, for each row here. */
  Batch with(Columns columns, int[] rows) {
    Side[] more = Arrays.copyOf(sides, sides.length + 1);
    more[sides.length] = new Side(columns, rows);
    return new Batch(more, size);
  }
}
