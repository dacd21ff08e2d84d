package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/**
 * The entries between two bounds. A bound holds values for the first columns of a key or an index,
 * and compares by each column's order alone, so that a collation's equal spellings all match.
 *
 * <p>The bounds may differ in their last column only. {@code low} has the lesser value there, even
 * if that column is descending. Null is the least value: a low bound that excludes null skips
 * nulls.
 */
public record KeyRange(Row low, boolean lowIncluded, Row high, boolean highIncluded) {
  public static final KeyRange ALL = startingWith(new Row(0));

  public static KeyRange startingWith(Row prefix) {
    return new KeyRange(prefix, true, prefix, true);
  }

  /**
   * The entries that start with {@code prefix} and whose next column lies between two values, each
   * given as a row of one column, or null for no limit.
   */
  public static KeyRange of(
      Row prefix,
      @Nullable Row low,
      boolean lowIncluded,
      @Nullable Row high,
      boolean highIncluded) {
    return new KeyRange(
        extend(prefix, low),
        low == null || lowIncluded,
        extend(prefix, high),
        high == null || highIncluded);
  }

  private static Row extend(Row prefix, @Nullable Row value) {
    if (value == null) {
      return prefix;
    }
    Row bound = new Row(prefix.width() + 1);
    for (int column = 0; column < prefix.width(); column++) {
      bound.set(column, prefix, column);
    }
    bound.set(prefix.width(), value, 0);
    return bound;
  }

  /** The same range with the bound first that comes first in an order. */
  KeyRange in(KeyOrder order) {
    int width = Math.max(low.width(), high.width());
    return width > 0 && order.descending(width - 1)
        ? new KeyRange(
            /* low= */ high,
            /* lowIncluded= */ highIncluded,
            /* high= */ low,
            /* highIncluded= */ lowIncluded)
        : this;
  }

  /** The least comparison with the low bound that a key has from the range's start on. */
  int startSign() {
    return lowIncluded ? 0 : 1;
  }

  /** The least comparison with the high bound that a key has past the range's end. */
  int endSign() {
    return highIncluded ? 1 : 0;
  }

  /** This and {@link #endsBefore} are for a range that is {@link #in} the order. */
  boolean startsAfter(KeyOrder order, Vector[] keys, int row) {
    return order.compare(keys, row, low) < startSign();
  }

  boolean endsBefore(KeyOrder order, Vector[] keys, int row) {
    return order.compare(keys, row, high) >= endSign();
  }
}
