package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/** A block of entries that are still in a write buffer. */
final class MemoryBlock extends Block {
  private final Vector[] vectors;
  private long @Nullable [] places;

  MemoryBlock(ColumnSlots slots, Vector[] vectors, int deletes) {
    super(slots, vectors[0].size(), deletes);
    this.vectors = vectors;
  }

  @Override
  Vector vector(int slot, boolean keep) {
    return vectors[slot];
  }

  @Override
  Vector backfilled(StoredColumn column, boolean keep) {
    return computeBackfill(column);
  }

  @Override
  synchronized long[] places() {
    if (places == null) {
      places = new long[rows()];
    }
    return places;
  }
}
