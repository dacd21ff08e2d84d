package io.mzmysql.store;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Lays slices of other blocks over one that spans the same keys, the base. Its work grows with the
 * entries of the others, where a {@link Merge} also pays for each gap between them.
 */
final class Overlay {
  private final Shape shape;
  private final Slice[] slices;
  private final Block[] blocks;

  // By block, once read.
  private final Vector[][] keys;
  private final Vector[][] ranks;

  /** The first slice is the base. */
  Overlay(Shape shape, List<Slice> slices) {
    this.shape = shape;
    this.slices = slices.toArray(new Slice[0]);
    blocks = new Block[slices.size()];
    Arrays.setAll(blocks, i -> this.slices[i].block());
    keys = new Vector[blocks.length][];
    ranks = new Vector[blocks.length][];
  }

  /** Gives the live rows, without those that stand in blocks which are not wanted. */
  Stretch resolve(Predicate<Block> wanted) {
    Slice base = slices[0];
    if (slices.length == 1 && base.from() == 0 && base.block().deletes() == 0) {
      return new Stretch(blocks, base.size(), null, null);
    }
    int[] picks = new int[base.size()];
    for (int i = 0; i < picks.length; i++) {
      picks[i] = base.from() + i;
    }
    int others = 0;
    for (int block = 1; block < slices.length; block++) {
      others += slices[block].size();
    }
    int[] replaced = new int[others];
    int replacedCount = 0;
    // Each with its place in the high half.
    long[] added = new long[others];
    int addedCount = 0;
    for (int block = 1; block < slices.length; block++) {
      int pick = Stretch.pick(block, slices[block].from());
      for (int place : Placement.of(shape, slices[block], base.block())) {
        int at = Placement.row(place) - base.from();
        if (Placement.outcome(place) == Placement.BEFORE) {
          added[addedCount++] = (long) at << Integer.SIZE | pick;
        } else if (Placement.outcome(place) == Placement.REPLACES) {
          if (Stretch.blockOf(picks[at]) == 0) {
            replaced[replacedCount++] = at;
            picks[at] = pick;
          } else if (compareRanks(pick, picks[at]) > 0) {
            picks[at] = pick;
          }
        }
        pick++;
      }
    }
    int[] all = addedCount == 0 ? picks : splice(picks, Arrays.copyOf(added, addedCount));
    int size = keepLive(all, wanted);
    boolean aligned = base.from() == 0 && addedCount == 0 && size == all.length;
    return new Stretch(blocks, size, all, aligned ? Arrays.copyOf(replaced, replacedCount) : null);
  }

  /** Puts the newest entry of each key that the base lacks in its place. */
  private int[] splice(int[] picks, long[] added) {
    Arrays.sort(added);
    int[] all = new int[picks.length + added.length];
    int size = 0;
    int taken = 0;
    for (int from = 0, to; from < added.length; from = to) {
      int at = (int) (added[from] >>> Integer.SIZE);
      System.arraycopy(picks, taken, all, size, at - taken);
      size += at - taken;
      taken = at;
      int start = size;
      for (to = from; to < added.length && added[to] >>> Integer.SIZE == at; to++) {
        all[size++] = (int) added[to];
      }
      if (Stretch.blockOf(all[start]) != Stretch.blockOf(all[size - 1])) {
        size = sortAndNet(all, start, size);
      }
    }
    System.arraycopy(picks, taken, all, size, picks.length - taken);
    return Arrays.copyOf(all, size + picks.length - taken);
  }

  /** Orders picks of several blocks, keeps each key's newest, and returns their new end. */
  private int sortAndNet(int[] picks, int from, int to) {
    Integer[] sorted = Arrays.stream(picks, from, to).boxed().toArray(Integer[]::new);
    Arrays.sort(sorted, this::compareKeys);
    int end = from;
    for (int pick : sorted) {
      if (end == from || compareKeys(picks[end - 1], pick) != 0) {
        picks[end++] = pick;
      } else if (compareRanks(pick, picks[end - 1]) > 0) {
        picks[end - 1] = pick;
      }
    }
    return end;
  }

  /** Moves the picks that count to the front, and returns how many they are. */
  private int keepLive(int[] picks, Predicate<Block> wanted) {
    boolean[] unwanted = new boolean[blocks.length];
    boolean[] doubtful = new boolean[blocks.length];
    boolean any = false;
    for (int block = 0; block < blocks.length; block++) {
      unwanted[block] = !wanted.test(blocks[block]);
      doubtful[block] = unwanted[block] || blocks[block].deletes() > 0;
      any |= doubtful[block];
    }
    if (!any) {
      return picks.length;
    }
    int size = 0;
    for (int pick : picks) {
      int block = Stretch.blockOf(pick);
      if (!doubtful[block]
          || !(unwanted[block] || Shape.deletes(ranksOf(pick), Stretch.rowOf(pick)))) {
        picks[size++] = pick;
      }
    }
    return size;
  }

  private int compareKeys(int a, int b) {
    return shape.order().compare(keysOf(a), Stretch.rowOf(a), keysOf(b), Stretch.rowOf(b));
  }

  private int compareRanks(int a, int b) {
    return Shape.compareRanks(ranksOf(a), Stretch.rowOf(a), ranksOf(b), Stretch.rowOf(b));
  }

  private Vector[] keysOf(int pick) {
    int block = Stretch.blockOf(pick);
    if (keys[block] == null) {
      keys[block] = shape.keys(blocks[block], true);
    }
    return keys[block];
  }

  private Vector[] ranksOf(int pick) {
    int block = Stretch.blockOf(pick);
    if (ranks[block] == null) {
      ranks[block] = blocks[block].ranks();
    }
    return ranks[block];
  }
}
