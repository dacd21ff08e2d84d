package io.mzmysql.store;

/** The entries of a block from one row to just before another. */
record Slice(Block block, int from, int to) {
  int size() {
    return to - from;
  }
}
