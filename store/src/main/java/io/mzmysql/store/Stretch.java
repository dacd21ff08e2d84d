package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/**
 * Successive live rows of a table, most of them from the first of its blocks.
 *
 * @param picks each row's block and its row there; null if these are the first block's first rows
 * @param replaced if the rows are the first block's first ones except at a few places, those places
 */
public record Stretch(Block[] blocks, int size, int @Nullable [] picks, int @Nullable [] replaced) {
  private static final int ROW_BITS = Integer.numberOfTrailingZeros(Block.MAX_ROWS);

  static int pick(int block, int row) {
    return block << ROW_BITS | row;
  }

  public static int blockOf(int pick) {
    return pick >>> ROW_BITS;
  }

  public static int rowOf(int pick) {
    return pick & (Block.MAX_ROWS - 1);
  }
}
