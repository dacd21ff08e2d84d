package io.mzmysql.store;

import io.mzmysql.store.MergePolicy.Effort;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs merges, on any thread, and sees to it that no part is in two at once. */
final class Merger {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

  /** After an eager merge, merging is sparing for this many times as long as it took. */
  private static final int REST = 9;

  /** With thousands of tables, finding the most urgent of all would cost more than the merges. */
  private static final int MOST_CONSIDERED = 16;

  private record Job(View<?> view, long id, TableState table, Tree tree, List<Part> inputs) {}

  private final Publisher<?> publisher;
  private final StoreFile file;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition finished = lock.newCondition();

  // Guarded by lock.
  private final Set<Part> busy = new HashSet<>();

  /** When each table last got parts; a table leaves once it is quiet and has nothing to merge. */
  private final Map<Long, Long> lastWritten = new HashMap<>();

  /** Only the merging thread uses it. */
  private long restingUntil = System.nanoTime();

  Merger(Publisher<?> publisher, StoreFile file) {
    this.publisher = publisher;
    this.file = file;
    publisher
        .current()
        .layout()
        .tables()
        .keySet()
        .forEach(id -> lastWritten.put(id, System.nanoTime()));
  }

  /** Runs the most urgent merge, and returns whether there was one. */
  boolean mergeOnce(boolean writerIsBusy) {
    int tolerated = writerIsBusy ? MergePolicy.CROWDED / 2 : 1;
    long start = System.nanoTime();
    Effort effort = writerIsBusy || start - restingUntil < 0 ? Effort.SPARING : Effort.EAGER;
    boolean merged = run(claim(tree -> tree.parts().size() > tolerated, null, effort));
    if (merged && effort == Effort.EAGER) {
      long end = System.nanoTime();
      restingUntil = end + REST * (end - start);
    }
    return merged;
  }

  /** Notes that a table got new parts, and holds their writer back if merging has fallen behind. */
  void afterWrite(long table) {
    lock.lock();
    try {
      lastWritten.put(table, System.nanoTime());
    } finally {
      lock.unlock();
    }
    boolean merged;
    do {
      merged =
          run(
              claim(
                  tree ->
                      tree.role() != Tree.Role.HISTORY && tree.parts().size() > MergePolicy.CROWDED,
                  table,
                  Effort.SPARING));
    } while (merged);
  }

  /** Merges a table's rows into one part, and each of its indexes. */
  void mergeFully(long id, boolean dropDeletes) {
    TableState table = publisher.current().layout().tables().get(id);
    for (Tree tree : table == null ? List.<Tree>of() : table.trees()) {
      Job job = tree.role() == Tree.Role.HISTORY ? null : claimWhole(id, tree.name());
      if (job != null) {
        run(job, dropDeletes || tree.isIndex());
      }
    }
  }

  private @Nullable Job claim(Predicate<Tree> wanted, @Nullable Long only, Effort effort) {
    lock.lock();
    try (View<?> view = publisher.pin()) {
      Job best = null;
      int found = 0;
      for (Long id : only == null ? List.copyOf(lastWritten.keySet()) : List.of(only)) {
        boolean quiet =
            System.nanoTime() - lastWritten.getOrDefault(id, System.nanoTime()) > QUIET_NANOS;
        Job job = plan(view, id, wanted, quiet ? Effort.THOROUGH : effort);
        if (job == null && quiet && busy.isEmpty() && only == null) {
          lastWritten.remove(id);
        } else if (job != null && (best == null || job.inputs().size() > best.inputs().size())) {
          best = job;
        }
        if (job != null && ++found == MOST_CONSIDERED) {
          break;
        }
      }
      return best == null ? null : start(best);
    } finally {
      lock.unlock();
    }
  }

  private @Nullable Job plan(View<?> view, long id, Predicate<Tree> wanted, Effort effort) {
    TableState table = view.published().layout().tables().get(id);
    if (table == null) {
      return null;
    }
    for (Tree tree : table.trees()) {
      if (wanted.test(tree)) {
        List<Part> free = tree.parts().stream().filter(part -> !busy.contains(part)).toList();
        List<Part> inputs = MergePolicy.choose(tree, free, effort);
        if (!inputs.isEmpty()) {
          return new Job(view, id, table, tree, inputs);
        }
      }
    }
    return null;
  }

  private @Nullable Job claimWhole(long id, String treeName) {
    lock.lock();
    try {
      while (true) {
        try (View<?> view = publisher.pin()) {
          TableState table = view.published().layout().tables().get(id);
          Tree tree = table == null ? null : table.tree(treeName);
          if (table == null || tree == null) {
            return null;
          }
          if (tree.parts().stream().noneMatch(busy::contains)) {
            return start(new Job(view, id, table, tree, tree.parts()));
          }
        }
        finished.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  private Job start(Job job) {
    busy.addAll(job.inputs());
    return new Job(job.view().share(), job.id(), job.table(), job.tree(), job.inputs());
  }

  private boolean run(@Nullable Job job) {
    if (job != null) {
      // Queries can ask for deleted rows, but not for what left an index.
      run(job, job.tree().isIndex());
    }
    return job != null;
  }

  private void run(Job job, boolean dropDeletes) {
    try (View<?> view = job.view()) {
      Tree tree = job.tree();
      boolean holdsAllOlder = job.inputs().size() == tree.parts().size() && !job.table().loading();
      long version =
          tree.role() == Tree.Role.HISTORY
              ? job.inputs().stream().mapToLong(Part::supersededBy).max().orElseThrow()
              : view.version();
      install(
          job, new Rewrite(tree, file, version, dropDeletes && holdsAllOlder).run(job.inputs()));
    } finally {
      lock.lock();
      try {
        job.inputs().forEach(busy::remove);
        finished.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private void install(Job job, Rewrite.Result result) {
    String name = job.tree().name();
    publisher.rearrange(
        tables ->
            tables.computeIfPresent(
                job.id(),
                (id, table) -> {
                  Tree now = table.tree(name);
                  if (now == null || !now.parts().containsAll(job.inputs())) {
                    return table;
                  }
                  return table
                      .mapTrees(
                          tree ->
                              tree.name().equals(name)
                                  ? tree.replacing(job.inputs(), result.merged())
                                  : tree)
                      .adding(Map.of(table.history().name(), result.history()));
                }));
    publisher.adopt(List.of(result.merged(), result.history()));
  }
}
