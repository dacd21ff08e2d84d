package io.mzmysql.store;

import java.util.List;

/** Merges parts of one tree into one part, and what they supersede into a history part. */
final class Rewrite {
  /** The part that replaces the inputs, and the new history; each may be missing. */
  record Result(List<Part> merged, List<Part> history) {}

  /** How many source blocks the writers may refer to before they must copy from them. */
  private static final int MOST_HELD_STEPS = 256;

  private final Tree tree;
  private final boolean dropsDeletes;
  private final PartWriter merged;
  private final PartWriter history;

  /**
   * @param version no entry is newer
   * @param dropsDeletes allowed only if no older entry exists outside the inputs, or can arrive
   */
  Rewrite(Tree tree, StoreFile file, long version, boolean dropsDeletes) {
    this.tree = tree;
    this.dropsDeletes = dropsDeletes;
    history = new PartWriter(tree.shape(), file, version);
    merged =
        new PartWriter(
            tree.shape(), file, tree.role() == Tree.Role.HISTORY ? version : Part.CURRENT);
  }

  /** Writes a part again, with just the columns of a shape. */
  static Part copy(Part part, Shape shape, StoreFile file) {
    PartWriter writer = new PartWriter(shape, file, part.supersededBy());
    for (Block block : part.blocks()) {
      Vector[] entries = shape.load(block, false);
      for (int row = 0; row < block.rows(); row++) {
        writer.append(entries, row);
      }
    }
    return writer.finish().get(0);
  }

  Result run(List<Part> inputs) {
    Netting netting = new Netting(this::win, this::lose);
    Merge merge = new Merge(tree.shape(), inputs);
    for (int step = 1; merge.next(); step++) {
      if (merge.isSlice()) {
        copySlice(merge.slice(), merge.sliceFrom(), merge.sliceTo());
      } else {
        List<Merge.Entry> group = merge.group();
        // An index keeps no losers, so the start of a transaction's changes may be missing.
        int first = tree.isIndex() ? group.size() - 1 : 0;
        for (int i = first; i < group.size(); i++) {
          netting.add(group.get(i).entries(), group.get(i).row(), i == first);
        }
        netting.endKey();
      }
      if (step % MOST_HELD_STEPS == 0 || (merge.isSlice() && merge.sliceFrom() == 0)) {
        merged.detach();
        history.detach();
      }
    }
    return new Result(merged.finish(), history.finish());
  }

  private void copySlice(PartCursor cursor, int from, int to) {
    Block block = cursor.block();
    if (to - from == block.rows()
        && PartWriter.isWorthKeeping(block)
        && !(dropsDeletes && block.deletes() > 0)) {
      merged.keep(cursor.part(), cursor.blockNumber());
      return;
    }
    Vector[] entries = cursor.entries();
    for (int row = from; row < to; row++) {
      win(entries, row);
    }
  }

  private void win(Vector[] entries, int row) {
    if (dropsDeletes && Shape.deletes(entries, row)) {
      lose(entries, row);
    } else {
      merged.append(entries, row);
    }
  }

  private void lose(Vector[] entries, int row) {
    switch (tree.role()) {
      case ROWS -> history.append(entries, row);
      case HISTORY -> merged.append(entries, row);
      case INDEX -> {}
    }
  }
}
