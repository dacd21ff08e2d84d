package io.mzmysql.sql.fast;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream of batches, none of them empty. */
@FunctionalInterface
interface Batches {
  /** Returns null after the last. */
  @Nullable Batch next();

  static Batches of(List<Batch> batches) {
    Queue<Batch> queue = new ArrayDeque<>(batches);
    return queue::poll;
  }

  default Batches map(UnaryOperator<Batch> change) {
    return () -> {
      for (Batch batch = next(); batch != null; batch = next()) {
        Batch changed = change.apply(batch);
        if (changed.size() > 0) {
          return changed;
        }
      }
      return null;
    };
  }
}
