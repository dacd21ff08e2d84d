package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.json.Json;
import org.jspecify.annotations.Nullable;

/** Roughly how much heap run-time values take. */
public final class HeapSize {
  private HeapSize() {}

  public static long of(@Nullable Object value) {
    if (value instanceof String text) {
      return 40 + 2L * text.length();
    }
    if (value instanceof byte[] bytes) {
      return 16L + bytes.length;
    }
    if (value instanceof Json json) {
      return 8L * json.toString().length();
    }
    return value == null ? 0 : 32;
  }
}
