package io.mzmysql.store;

import java.util.concurrent.atomic.AtomicInteger;

/** One allowance for write buffers and decoded blocks. Several stores may share it. */
public final class MemoryBudget {
  /** Enough for the writer to go on through a slow flush. */
  private static final long MOST_BUFFER_BYTES = 64L << 20;

  /** Larger buffers sort and flush no faster. */
  private static final long MOST_FLUSH_BYTES = 16L << 20;

  private static final long LEAST_BUFFER_BYTES = 64L << 10;

  /** Buffers double as they grow, fill while they are flushed, and loaders have their own. */
  private static final int BUFFERS_IN_RESERVE = 8;

  private final long bufferBytes;
  private final BlockCache cache;
  private final AtomicInteger stores = new AtomicInteger();

  public MemoryBudget(long bytes) {
    bufferBytes = Math.min(bytes / (2 * BUFFERS_IN_RESERVE), MOST_BUFFER_BYTES);
    cache = new BlockCache(bytes - BUFFERS_IN_RESERVE * bufferBytes);
  }

  /** A quarter of the heap, shared by all who ask for it. */
  public static MemoryBudget shared() {
    return Shared.BUDGET;
  }

  /** How much one store buffers before it flushes. */
  long flushBytes() {
    return Math.min(bufferBytes(), MOST_FLUSH_BYTES);
  }

  /** How much a transaction or a sort may hold. At twice this in all, a store's writer waits. */
  long bufferBytes() {
    return Math.max(bufferBytes / Math.max(1, stores.get()), LEAST_BUFFER_BYTES);
  }

  BlockCache cache() {
    return cache;
  }

  void join() {
    stores.incrementAndGet();
  }

  void leave() {
    stores.decrementAndGet();
  }

  private static final class Shared {
    static final MemoryBudget BUDGET = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);
  }
}
