package io.mzmysql.sql.fast;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Works on a stream of batches ahead of its reader, on the common pool and on the reader's own
 * thread, and gives the results in the stream's order.
 */
final class Ahead<T> implements AutoCloseable {
  /** A task grows to this, so that a reader who wants few rows causes little work. */
  private static final int MOST_BATCHES_PER_TASK = 16;

  /** Past this a task leaves the rest to the reader: a join may multiply rows without end. */
  private static final int MOST_STEPS_PER_TASK = 4 * MOST_BATCHES_PER_TASK;

  private static final int MOST_TASKS =
      2 * Math.min(8, ForkJoinPool.getCommonPoolParallelism() + 1);

  private final Batches.Source source;
  private final UnaryOperator<Batches> stages;
  private final Function<Batch, T> finish;
  private final Runnable checkCancelled;
  private final Deque<Task> tasks = new ArrayDeque<>();
  private int taskSize = 1;
  private boolean drained;

  Ahead(
      Batches.Source source,
      UnaryOperator<Batches> stages,
      Function<Batch, T> finish,
      Runnable checkCancelled) {
    this.source = source;
    this.stages = stages;
    this.finish = finish;
    this.checkCancelled = checkCancelled;
  }

  @Nullable T next() {
    while (true) {
      checkCancelled.run();
      plan();
      Task first = tasks.peekFirst();
      if (first == null) {
        return null;
      }
      for (Iterator<Task> others = tasks.iterator(); !first.done.isDone() && others.hasNext(); ) {
        others.next().run();
      }
      T result = first.take();
      if (result != null) {
        return result;
      }
      if (first.exhausted) {
        tasks.removeFirst();
      }
    }
  }

  private void plan() {
    while (!drained && tasks.size() < (taskSize < MOST_BATCHES_PER_TASK / 2 ? 1 : MOST_TASKS)) {
      List<Supplier<Batch>> batches = new ArrayList<>();
      while (!drained && batches.size() < taskSize) {
        Supplier<Batch> batch = source.next();
        drained = batch == null;
        if (batch != null) {
          batches.add(batch);
        }
      }
      taskSize = Math.min(2 * taskSize, MOST_BATCHES_PER_TASK);
      Task task = new Task(stages.apply(Batches.of(batches)));
      if (!tasks.isEmpty()) {
        ForkJoinPool.commonPool().execute(task::run);
      }
      tasks.add(task);
    }
  }

  /** Waits for the tasks under way, which must not read the view after it is closed. */
  @Override
  public void close() {
    List<Task> running = tasks.stream().filter(task -> task.claimed.getAndSet(true)).toList();
    running.forEach(task -> task.done.join());
    tasks.clear();
    drained = true;
  }

  private final class Task {
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final CompletableFuture<Optional<Throwable>> done = new CompletableFuture<>();
    private final Queue<T> results = new ArrayDeque<>();
    private final Batches batches;
    private boolean exhausted;

    Task(Batches batches) {
      this.batches = batches;
    }

    void run() {
      if (claimed.getAndSet(true)) {
        return;
      }
      try {
        for (int step = 0; step < MOST_STEPS_PER_TASK && !exhausted; step++) {
          produce();
        }
        done.complete(Optional.empty());
      } catch (RuntimeException | Error e) {
        done.complete(Optional.of(e));
      }
    }

    /** A failure is thrown in its place in the stream, after the results before it. */
    @Nullable T take() {
      Throwable failure = done.join().orElse(null);
      if (!results.isEmpty()) {
        return results.remove();
      }
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw (RuntimeException) failure;
      }
      if (!exhausted) {
        produce();
      }
      return results.poll();
    }

    private void produce() {
      Batch batch = batches.next();
      exhausted = batch == null;
      if (batch != null && batch.size() > 0) {
        results.add(finish.apply(batch));
      }
    }
  }
}
