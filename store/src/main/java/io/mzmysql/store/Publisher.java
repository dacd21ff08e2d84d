package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Holds the published state, and knows which parts anyone can still reach. Readers take no lock.
 */
final class Publisher<S> {
  private volatile Published<S> current;

  // Guarded by this.
  private final List<Layout> pinnedBefore = new ArrayList<>();
  private final Set<Part> parts = new HashSet<>();
  private final Set<HistoryHold> holds = new HashSet<>();

  Publisher(Published<S> initial) {
    current = initial;
    initial.layout().tables().values().forEach(table -> parts.addAll(table.parts()));
  }

  Published<S> current() {
    return current;
  }

  /** Waits out a flush that has given a buffer its new log and has yet to publish that. */
  synchronized Layout settledLayout() {
    return current.layout();
  }

  View<S> pin() {
    while (true) {
      Published<S> seen = current;
      seen.layout().pins().incrementAndGet();
      // A layout that was replaced in between may already count as unpinned.
      if (current.layout() == seen.layout()) {
        return new View<>(seen);
      }
      seen.layout().pins().decrementAndGet();
    }
  }

  /** Publishes a change of the state, and any edit of the tables, as one. */
  synchronized void publish(
      long version, UnaryOperator<S> change, @Nullable Consumer<Map<Long, TableState>> edit) {
    S state = change.apply(current.state());
    if (edit == null) {
      current = new Published<>(current.layout(), version, state);
      return;
    }
    Map<Long, TableState> tables = new HashMap<>(current.layout().tables());
    edit.accept(tables);
    replace(new Published<>(new Layout(tables, current.layout().horizon()), version, state));
  }

  /** Publishes a change under the present version. */
  synchronized void update(
      UnaryOperator<S> change, @Nullable Consumer<Map<Long, TableState>> edit) {
    publish(current.version(), change, edit);
  }

  /** Publishes other parts for the same contents. */
  void rearrange(Consumer<Map<Long, TableState>> edit) {
    update(UnaryOperator.identity(), edit);
  }

  synchronized HistoryHold holdHistory() {
    HistoryHold hold = new HistoryHold(this, current.layout().horizon());
    holds.add(hold);
    return hold;
  }

  synchronized void release(HistoryHold hold) {
    holds.remove(hold);
  }

  /** Drops the history that was superseded by a version, unless a reader holds it. */
  synchronized void expire(long due) {
    long horizon = holds.stream().mapToLong(HistoryHold::version).reduce(due, Math::min);
    if (horizon <= current.layout().horizon()) {
      return;
    }
    Map<Long, TableState> tables = new HashMap<>(current.layout().tables());
    tables.replaceAll(
        (id, table) -> {
          List<Part> expired =
              table.history().parts().stream()
                  .filter(part -> part.supersededBy() <= horizon)
                  .toList();
          return expired.isEmpty()
              ? table
              : table.mapTrees(tree -> tree.replacing(expired, List.of()));
        });
    replace(new Published<>(new Layout(tables, horizon), current.version(), current.state()));
  }

  private void replace(Published<S> next) {
    Layout former = current.layout();
    current = next;
    if (former.pins().get() > 0) {
      pinnedBefore.add(former);
    }
  }

  /**
   * Takes over new parts: each is freed as soon as nothing lists it. So call this after publishing
   * them, or to discard them.
   */
  synchronized void adopt(Collection<List<Part>> written) {
    written.forEach(parts::addAll);
  }

  /** Whether a pinned view can still read a table's former log. */
  synchronized boolean isReadable(EntryLog log, long table) {
    return pinnedBefore.stream()
        .filter(layout -> layout.pins().get() > 0)
        .map(layout -> layout.tables().get(table))
        .anyMatch(state -> state != null && state.log() == log);
  }

  /** Returns, once, the parts that neither a view nor {@code checkpointed} lists. */
  synchronized Set<Part> takeUnreachable(Collection<Part> checkpointed) {
    pinnedBefore.removeIf(layout -> layout.pins().get() == 0);
    Set<Part> unreachable = new HashSet<>(parts);
    checkpointed.forEach(unreachable::remove);
    removeListed(unreachable, current.layout());
    pinnedBefore.forEach(layout -> removeListed(unreachable, layout));
    parts.removeAll(unreachable);
    return unreachable;
  }

  private static void removeListed(Set<Part> candidates, Layout layout) {
    if (!candidates.isEmpty()) {
      for (TableState table : layout.tables().values()) {
        table.trees().forEach(tree -> tree.parts().forEach(candidates::remove));
      }
    }
  }
}
