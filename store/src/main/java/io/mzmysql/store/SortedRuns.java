package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;

/**
 * Sorted copies of successive stretches of a log. Each stretch is far shorter than the one before,
 * so there are few, and an entry is sorted only a few times however often the log is read.
 */
final class SortedRuns {
  private static final int RATIO = 4;

  private record Run(int from, int to, List<Part> parts) {}

  private final List<Run> runs = new ArrayList<>();

  synchronized List<Part> covering(EntryLog log, Tree tree, int count) {
    if (count > end()) {
      int from = end();
      while (!runs.isEmpty() && from - runs.get(runs.size() - 1).from() <= RATIO * (count - from)) {
        from = runs.remove(runs.size() - 1).from();
      }
      runs.add(sort(log, tree, from, count));
    }
    List<Part> parts = new ArrayList<>();
    for (Run run : runs) {
      if (run.from() < count) {
        // An older view ends within a run.
        parts.addAll((run.to() <= count ? run : sort(log, tree, run.from(), count)).parts());
      }
    }
    return parts;
  }

  synchronized int end() {
    return runs.isEmpty() ? 0 : runs.get(runs.size() - 1).to();
  }

  private static Run sort(EntryLog log, Tree tree, int from, int to) {
    Entries entries = new Entries(log.first(to).vectors(), from, to);
    return new Run(from, to, entries.latest(tree, null, Netting.Receiver.NONE));
  }
}
