package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.HeapSize;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that the hash tables of all running queries may take. A query that would pass it goes
 * the plain way, which reads through indexes and spills.
 */
final class Allowance implements AutoCloseable {
  private static final long LIMIT = Runtime.getRuntime().maxMemory() / 6;
  private static final AtomicLong IN_USE = new AtomicLong();

  private static final int SAMPLES = 8;

  private final AtomicLong taken = new AtomicLong();

  void take(long bytes) {
    taken.addAndGet(bytes);
    if (IN_USE.addAndGet(bytes) > LIMIT) {
      throw new Unsuitable();
    }
  }

  void take(Values values) {
    long sampled = 0;
    for (int i = 0; values instanceof Values.Coded && i < SAMPLES; i++) {
      sampled += HeapSize.of(values.get(i * values.size() / SAMPLES));
    }
    take(values.size() * (Long.BYTES + sampled / SAMPLES));
  }

  long taken() {
    return taken.get();
  }

  /** Gives back all but so many bytes. */
  void shrinkTo(long bytes) {
    IN_USE.addAndGet(bytes - taken.getAndSet(bytes));
  }

  @Override
  public void close() {
    shrinkTo(0);
  }
}
