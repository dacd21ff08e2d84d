package io.mzmysql.store;

/** A block of entries that are still in a write buffer. */
final class MemoryBlock extends Block {
  private final Vector[] vectors;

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
}
