package io.mzmysql.sql.function.aggregate;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.expr.SqlError;
import org.jspecify.annotations.Nullable;

/** An accumulator that keeps values on the heap, and fails before they fill it. */
abstract class Holding implements Accumulator {
  private static final long LIMIT = Runtime.getRuntime().maxMemory() / 3;
  private static final int ENTRY_BYTES = 80;

  private long held;

  /** Counts one more value that is kept. */
  final void hold(@Nullable Object value) {
    held += ENTRY_BYTES + size(value);
    if (held > LIMIT) {
      throw SqlError.outOfHeap(LIMIT, "the values of one aggregate");
    }
  }

  private static long size(@Nullable Object value) {
    if (value instanceof String text) {
      return 2L * text.length();
    }
    if (value instanceof Json json) {
      return 8L * json.toString().length();
    }
    return value instanceof byte[] bytes ? bytes.length : 0;
  }

  @Override
  public final long heldBytes() {
    return held;
  }
}
