package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the slices of a scan, which an earlier state needs to choose among a key's history. */
final class PastStretches implements Stretches {
  private final Scan scan;
  private final Predicate<Block> wanted;
  private boolean pending;

  PastStretches(Scan scan, Predicate<Block> wanted) {
    this.scan = scan;
    this.wanted = wanted;
  }

  @Override
  public @Nullable Supplier<Stretch> next() {
    List<Block> blocks = new ArrayList<>();
    int[] picks = new int[Block.MAX_ROWS];
    int size = 0;
    while (pending || scan.next()) {
      pending = size + scan.to() - scan.from() > picks.length;
      if (pending) {
        break;
      }
      int block = blocks.lastIndexOf(scan.block());
      if (block < 0 && wanted.test(scan.block())) {
        block = blocks.size();
        blocks.add(scan.block());
      }
      for (int row = scan.from(); block >= 0 && row < scan.to(); row++) {
        picks[size++] = Stretch.pick(block, row);
      }
    }
    Stretch stretch = new Stretch(blocks.toArray(Block[]::new), size, picks, null);
    return size == 0 ? null : () -> stretch;
  }
}
