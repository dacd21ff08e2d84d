package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses parts to merge, so that reads meet few parts and an entry is rewritten few times. */
final class MergePolicy {
  /** A writer that leaves more parts than this in a tree merges some itself. */
  static final int CROWDED = 40;

  /** A merge holds one decoded block per input. */
  private static final int MOST_INPUTS = 32;

  private static final long SMALL_BYTES = 1 << 20;
  private static final int HISTORY_PARTS = 64;
  private static final int HISTORY_INPUTS = 8;

  /** How much writing a merge may cost, for the sake of reads. */
  enum Effort {
    /** Parts of like size, many at a time. */
    SPARING(1.5, 8, 3),
    /** Keeps each part several times the size of all smaller ones. */
    EAGER(4, 2, 3),
    /** In a quiet table even a little is worth folding in. */
    THOROUGH(32, 2, 2);

    private final double ratio;
    private final int leastParts;
    private final int leastSmallParts;

    Effort(double ratio, int leastParts, int leastSmallParts) {
      this.ratio = ratio;
      this.leastParts = leastParts;
      this.leastSmallParts = leastSmallParts;
    }
  }

  private MergePolicy() {}

  /** Returns no part, or at least two. */
  static List<Part> choose(Tree tree, List<Part> free, Effort effort) {
    if (tree.role() == Tree.Role.HISTORY) {
      return free.size() == tree.parts().size() ? chooseHistory(free) : List.of();
    }
    List<Part> bySize = sorted(free, Comparator.comparingLong(Part::bytes));
    for (int from = 0; from < bySize.size(); from++) {
      long bytes = bySize.get(from).bytes();
      int to = from + 1;
      while (to < bySize.size()
          && to - from < MOST_INPUTS
          && bySize.get(to).bytes() <= Math.max(SMALL_BYTES / 16, bytes * effort.ratio)) {
        bytes += bySize.get(to++).bytes();
      }
      if (to - from >= (bytes < SMALL_BYTES ? effort.leastSmallParts : effort.leastParts)) {
        return bySize.subList(from, to);
      }
    }
    return List.of();
  }

  /**
   * History expires part by part, and a delete must not leave before the row that it deletes. So
   * only neighbours in time are merged: the cheapest ones, and only to bound the number of parts.
   */
  private static List<Part> chooseHistory(List<Part> parts) {
    if (parts.size() < HISTORY_PARTS) {
      return List.of();
    }
    List<Part> byAge = sorted(parts, Comparator.comparingLong(Part::supersededBy));
    List<Part> cheapest = byAge;
    for (int from = 0; from + HISTORY_INPUTS <= byAge.size(); from++) {
      List<Part> window = byAge.subList(from, from + HISTORY_INPUTS);
      if (bytes(window) < bytes(cheapest)) {
        cheapest = window;
      }
    }
    return cheapest;
  }

  private static long bytes(List<Part> parts) {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  private static List<Part> sorted(List<Part> parts, Comparator<Part> order) {
    List<Part> sorted = new ArrayList<>(parts);
    sorted.sort(order);
    return sorted;
  }
}
