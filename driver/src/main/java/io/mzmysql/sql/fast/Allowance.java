package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.json.Json;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The heap that the hash tables of all running queries may take. A query that would pass it goes
 * the plain way, which reads through indexes and spills.
 */
final class Allowance implements AutoCloseable {
  private static final long LIMIT = Runtime.getRuntime().maxMemory() / 6;
  private static final AtomicLong IN_USE = new AtomicLong();
  private static final int OBJECT_BYTES = 56;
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
      sampled += bytesOf(values.get(i * values.size() / SAMPLES));
    }
    take(values.size() * (Long.BYTES + sampled / SAMPLES));
  }

  static long bytesOf(@Nullable Object value) {
    if (value instanceof String text) {
      return OBJECT_BYTES + 2L * text.length();
    }
    if (value instanceof Json json) {
      return OBJECT_BYTES + 8L * json.toString().length();
    }
    return OBJECT_BYTES + (value instanceof byte[] bytes ? bytes.length : 0L);
  }

  @Override
  public void close() {
    IN_USE.addAndGet(-taken.getAndSet(0));
  }
}
