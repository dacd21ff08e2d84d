package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/** A position in a range of one part. It decodes a block's keys only when it must compare them. */
final class PartCursor {
  private final Shape shape;
  private final Part part;
  private final boolean reverse;
  private final boolean cached;

  // The entries left are from (firstBlock, firstRow) to just before (lastBlock, endRow).
  private int firstBlock;
  private int firstRow;
  private int lastBlock;
  private int endRow;

  private int decodedBlock = -1;
  private Vector[] decodedKeys;
  private int loadedBlock = -1;
  private Vector[] loaded;
  private int rankedBlock = -1;
  private Vector[] ranks;

  private Vector[] headKeys;
  private int headKeyRow;

  private PartCursor(Shape shape, Part part, boolean reverse, boolean cached) {
    this.shape = shape;
    this.part = part;
    this.reverse = reverse;
    this.cached = cached;
    headKeys = part.firstKeys();
    decodedKeys = headKeys;
    loaded = headKeys;
    ranks = headKeys;
  }

  /** Returns null if the range holds no entry of the part. */
  static @Nullable PartCursor open(
      Shape shape, Part part, KeyRange range, boolean reverse, boolean cached) {
    PartCursor cursor = new PartCursor(shape, part, reverse, cached);
    return cursor.seek(range.in(shape.order())) ? cursor : null;
  }

  private boolean seek(KeyRange range) {
    KeyOrder order = shape.order();
    Row start = range.low();
    Row end = range.high();
    int inside = range.startSign();
    int beyond = range.endSign();
    int blocks = part.blocks().length;
    firstBlock = order.firstAtLeast(part.lastKeys(), 0, blocks, start, inside);
    lastBlock = order.firstAtLeastNear(part.firstKeys(), firstBlock, blocks, end, beyond) - 1;
    if (lastBlock < firstBlock) {
      return false;
    }
    if (range.startsAfter(order, part.firstKeys(), firstBlock)) {
      firstRow = order.firstAtLeast(keysOf(firstBlock), 0, rowsOf(firstBlock), start, inside);
    }
    endRow = rowsOf(lastBlock);
    if (range.endsBefore(order, part.lastKeys(), lastBlock)) {
      int from = lastBlock == firstBlock ? firstRow : 0;
      endRow = order.firstAtLeastNear(keysOf(lastBlock), from, endRow, end, beyond);
    }
    return findHead();
  }

  Part part() {
    return part;
  }

  long remaining() {
    return part.rowsBefore(lastBlock) + endRow - part.rowsBefore(firstBlock) - firstRow;
  }

  int blockNumber() {
    return reverse ? lastBlock : firstBlock;
  }

  Block block() {
    return part.blocks()[blockNumber()];
  }

  /** The row of the next entry in {@link #block()}. */
  int row() {
    return reverse ? endRow - 1 : firstRow;
  }

  /** All columns of {@link #block()}. */
  Vector[] entries() {
    if (loadedBlock != blockNumber()) {
      loadedBlock = blockNumber();
      loaded = shape.load(block(), false);
    }
    return loaded;
  }

  /** The versions and the marks of {@link #block()}. */
  Vector[] ranks() {
    if (rankedBlock != blockNumber()) {
      rankedBlock = blockNumber();
      ranks = block().ranks();
    }
    return ranks;
  }

  Vector[] headKeys() {
    return headKeys;
  }

  int headKeyRow() {
    return headKeyRow;
  }

  /** Negative if this cursor's next entry comes before the other's, in the direction of reading. */
  int compareHeads(PartCursor other) {
    return compare(headKeys, headKeyRow, other.headKeys, other.headKeyRow);
  }

  /** How many entries of this block come next, before any of {@code other}; at least the first. */
  int countBefore(@Nullable PartCursor other) {
    return other == null ? leftInBlock() : countBelow(other.headKeys, other.headKeyRow, 0);
  }

  /** How many entries of this block come next, up to and with a key. */
  int countThrough(Vector[] keys, int row) {
    return compare(headKeys, headKeyRow, keys, row) > 0 ? 0 : countBelow(keys, row, 1);
  }

  /** Counts those whose comparison with a key gives less than {@code sign}, as the first does. */
  private int countBelow(Vector[] limit, int limitRow, int sign) {
    int block = blockNumber();
    if (compare(reverse ? part.firstKeys() : part.lastKeys(), block, limit, limitRow) < sign) {
      return leftInBlock();
    }
    Vector[] keys = keysOf(block);
    int head = row();
    return Search.firstNear(
        1,
        leftInBlock(),
        i -> compare(keys, reverse ? head - i : head + i, limit, limitRow) >= sign);
  }

  private int leftInBlock() {
    int block = blockNumber();
    return (block == lastBlock ? endRow : rowsOf(block)) - (block == firstBlock ? firstRow : 0);
  }

  /** Passes entries of this block, and returns whether any entry is left. */
  boolean skip(int count) {
    if (reverse) {
      endRow -= count;
    } else {
      firstRow += count;
    }
    return findHead();
  }

  private boolean findHead() {
    if (remaining() <= 0) {
      return false;
    }
    if (firstRow == rowsOf(firstBlock)) {
      firstBlock++;
      firstRow = 0;
    }
    if (endRow == 0) {
      endRow = rowsOf(--lastBlock);
    }
    int block = blockNumber();
    if (row() == (reverse ? rowsOf(block) - 1 : 0)) {
      headKeys = reverse ? part.lastKeys() : part.firstKeys();
      headKeyRow = block;
    } else {
      headKeys = keysOf(block);
      headKeyRow = row();
    }
    return true;
  }

  private int compare(Vector[] keys, int row, Vector[] other, int otherRow) {
    int result = shape.order().compare(keys, row, other, otherRow);
    return reverse ? -result : result;
  }

  private int rowsOf(int block) {
    return part.blocks()[block].rows();
  }

  private Vector[] keysOf(int block) {
    if (decodedBlock != block) {
      decodedBlock = block;
      decodedKeys = shape.keys(part.blocks()[block], cached);
    }
    return decodedKeys;
  }
}
