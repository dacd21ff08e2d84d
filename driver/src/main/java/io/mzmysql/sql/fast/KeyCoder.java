package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.HeapSize;
import io.mzmysql.sql.expr.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns values into longs that are equal exactly when an ordering calls the values equal. */
final class KeyCoder {
  private static final int ENTRY_BYTES = 96;

  private final Ordering ordering;
  private final Allowance allowance;
  private final Map<Object, Long> codes = new ConcurrentHashMap<>();
  private final AtomicLong nextCode = new AtomicLong();

  KeyCoder(Ordering ordering, Allowance allowance) {
    this.ordering = ordering;
    this.allowance = allowance;
  }

  /** Codes a kernel's values; NULL stays NULL. */
  Kernel adding(Kernel values) {
    return coded(
        values, value -> codes.computeIfAbsent(ordering.key(value), key -> newCode(value)));
  }

  /** The same, but a value that was never added gives NULL too. */
  Kernel finding(Kernel values) {
    return coded(values, value -> codes.get(ordering.key(value)));
  }

  private Long newCode(Object value) {
    allowance.take(ENTRY_BYTES + HeapSize.of(value));
    return nextCode.getAndIncrement();
  }

  private Kernel coded(Kernel values, Function<Object, @Nullable Object> code) {
    if (isOwnCode(ordering)) {
      return values;
    }
    Memo memo = new Memo(value -> value == null ? null : code.apply(value));
    return batch -> memo.apply(values.evaluate(batch));
  }

  /** Whether the values are longs that are equal only when identical. */
  static boolean isOwnCode(Ordering ordering) {
    return switch (ordering.domain()) {
      case SIGNED, UNSIGNED, DATETIME, TIME -> true;
      case DECIMAL, DOUBLE, TEXT, BINARY, JSON -> false;
    };
  }

  static long[][] longs(List<Values> codes) {
    return codes.stream().map(values -> ((Values.Longs) values).longs()).toArray(long[][]::new);
  }

  /** For grouping, where NULL is a value like any other: a nullable key takes a second column. */
  static long[][] longsWithNulls(List<Values> codes, List<Expression> keys) {
    List<long[]> columns = new ArrayList<>();
    for (int key = 0; key < keys.size(); key++) {
      Values.Longs values = (Values.Longs) codes.get(key);
      long[] longs = values.nulls() == null ? values.longs() : values.longs().clone();
      columns.add(longs);
      if (keys.get(key).nullable()) {
        long[] flags = new long[values.size()];
        for (int row = 0; values.nulls() != null && row < flags.length; row++) {
          if (values.isNull(row)) {
            flags[row] = 1;
            longs[row] = 0;
          }
        }
        columns.add(flags);
      } else if (values.nulls() != null
          && IntStream.range(0, values.size()).anyMatch(values::isNull)) {
        throw new Unsuitable();
      }
    }
    return columns.toArray(long[][]::new);
  }
}
