package io.mzmysql.store;

/** An immutable run of blocks in key order, with each block's first and last key. Never empty. */
final class Part {
  /** The {@link #supersededBy()} of a part that holds one entry per key. */
  static final long CURRENT = -1;

  private final Block[] blocks;
  private final Vector[] firstKeys;
  private final Vector[] lastKeys;
  private final long supersededBy;
  private final long[] rowsBefore;
  private final long bytes;
  private final long newestVersion;

  Part(Block[] blocks, Vector[] firstKeys, Vector[] lastKeys, long supersededBy) {
    this.blocks = blocks;
    this.firstKeys = firstKeys;
    this.lastKeys = lastKeys;
    this.supersededBy = supersededBy;
    rowsBefore = new long[blocks.length + 1];
    long size = 0;
    long newest = 0;
    for (int i = 0; i < blocks.length; i++) {
      rowsBefore[i + 1] = rowsBefore[i] + blocks[i].rows();
      newest = Math.max(newest, blocks[i].newestVersion());
      if (blocks[i] instanceof StoredBlock stored) {
        stored.retain();
        size += stored.bytes();
      }
    }
    bytes = size;
    newestVersion = newest;
  }

  /** The same blocks, as a part of another table. */
  Part share() {
    return new Part(blocks, firstKeys, lastKeys, supersededBy);
  }

  /** No entry has a higher version. */
  long newestVersion() {
    return newestVersion;
  }

  Block[] blocks() {
    return blocks;
  }

  Vector[] firstKeys() {
    return firstKeys;
  }

  Vector[] lastKeys() {
    return lastKeys;
  }

  /** For a history part, a version by which each of its entries had lost to another. */
  long supersededBy() {
    return supersededBy;
  }

  boolean hasUniqueKeys() {
    return supersededBy == CURRENT;
  }

  long rowsBefore(int block) {
    return rowsBefore[block];
  }

  long bytes() {
    return bytes;
  }

  /** Frees the blocks that no other part lists. */
  void release() {
    for (Block block : blocks) {
      if (block instanceof StoredBlock stored) {
        stored.release();
      }
    }
  }
}
