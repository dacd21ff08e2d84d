package io.mzmysql.store;

import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a store is opened.
 *
 * @param durable whether the file will be opened again; if not, no checkpoint is written
 * @param flushInterval the longest time between two checkpoints
 * @param retainHistory how long superseded entries stay readable; null keeps them for ever
 * @param tableBuffer a flush starts when one table's buffer holds more
 * @param allBuffers a flush starts when all buffers together hold more, or when the budget asks
 * @param onFailure told once, from any thread, that the store is of no more use; it must not block
 */
public record StoreOptions(
    Path file,
    boolean durable,
    MemoryBudget budget,
    Duration flushInterval,
    @Nullable Duration retainHistory,
    Limit tableBuffer,
    Limit allBuffers,
    InstantSource clock,
    Consumer<StoreException> onFailure) {

  /** A size of a write buffer. */
  public record Limit(long rows, long bytes) {
    public static final Limit NONE = new Limit(Long.MAX_VALUE, Long.MAX_VALUE);

    boolean isPassedBy(long heldRows, long heldBytes) {
      return heldRows > rows || heldBytes > bytes;
    }
  }
}
