package io.mzmysql.sql.fast;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a function's results for the values that it meets, until those prove too varied.
 * Threads share it without a lock: entries are immutable, and a lost one is only computed again.
 */
final class Memo {
  private static final int BITS = 13;
  private static final int PROBES = 4;

  /** A result that fits in a long is also kept as one, with its form. */
  private record Entry(
      long number, Object key, @Nullable Object result, @Nullable Form form, long unboxed) {}

  private final Function<@Nullable Object, @Nullable Object> function;
  private final @Nullable Entry[] entries = new Entry[1 << BITS];

  /** Misses less hits, roughly: it only steers. */
  private int waste;

  Memo(Function<@Nullable Object, @Nullable Object> function) {
    this.function = function;
  }

  Values apply(Values input) {
    if (waste > entries.length) {
      return input.map(function);
    }
    if (!(input instanceof Values.Longs longs)) {
      return input.map(
          value ->
              value instanceof String
                  ? get(value.hashCode(), value).result()
                  : function.apply(value));
    }
    Values quick = longs.nulls() == null && longs.size() > 0 ? unboxed(longs) : null;
    if (quick != null) {
      return quick;
    }
    @Nullable Object[] results = new Object[longs.size()];
    for (int row = 0; row < results.length; row++) {
      results[row] =
          longs.isNull(row) ? function.apply(null) : get(longs.longs()[row], longs.form()).result();
    }
    return Values.of(results);
  }

  /** Null unless all results are longs of one form. */
  private @Nullable Values unboxed(Values.Longs input) {
    Form form = get(input.longs()[0], input.form()).form();
    if (form == null) {
      return null;
    }
    long[] results = new long[input.size()];
    for (int row = 0; row < results.length; row++) {
      Entry entry = get(input.longs()[row], input.form());
      if (!form.equals(entry.form())) {
        return null;
      }
      results[row] = entry.unboxed();
    }
    return new Values.Longs(form, results, null, results.length);
  }

  /** The input is either a string with its hash, or a long with its form. */
  private Entry get(long number, Object key) {
    int home = KeyTable.spread(number) >>> (Integer.SIZE - BITS);
    int free = home;
    for (int probe = 0; probe < PROBES; probe++) {
      int at = (home + probe) & (entries.length - 1);
      Entry entry = entries[at];
      if (entry == null) {
        free = at;
        break;
      }
      if (entry.number() == number && entry.key().equals(key)) {
        if (waste > 0) {
          waste--;
        }
        return entry;
      }
    }
    waste++;
    Object result = function.apply(key instanceof Form form ? form.box(number) : key);
    Form held = result == null ? null : Form.of(result);
    Entry made =
        new Entry(
            number, key, result, held, result == null || held == null ? 0 : held.unbox(result));
    entries[free] = made;
    return made;
  }
}
