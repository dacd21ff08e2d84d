package io.mzmysql.sql.fast;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A stream of batches. Some may be empty, so that no call takes long and a query can be cancelled.
 */
@FunctionalInterface
interface Batches {
  /** Returns null after the last. */
  @Nullable Batch next();

  /** Batches that are not made until a thread comes to work on them. */
  @FunctionalInterface
  interface Source {
    /** Returns null after the last. */
    @Nullable Supplier<Batch> next();
  }

  static Batches of(List<Supplier<Batch>> batches) {
    Queue<Supplier<Batch>> queue = new ArrayDeque<>(batches);
    return () -> queue.isEmpty() ? null : queue.remove().get();
  }

  default Batches map(UnaryOperator<Batch> change) {
    return () -> {
      Batch batch = next();
      return batch == null || batch.size() == 0 ? batch : change.apply(batch);
    };
  }
}
