package io.mzmysql.store;

import java.util.List;

/** Compares keys, each given as its columns' vectors and a row number. */
final class KeyOrder {
  private final ValueOrder[] orders;
  private final boolean[] descending;

  /** Flips a LONG value's bits so that signed comparison gives the column's order. */
  private final long[] flips;

  private final boolean[] numeric;
  private final boolean collated;

  KeyOrder(List<KeyPart> key, List<StoredColumn> columns) {
    orders = new ValueOrder[key.size()];
    descending = new boolean[key.size()];
    flips = new long[key.size()];
    numeric = new boolean[key.size()];
    for (int i = 0; i < orders.length; i++) {
      KeyPart part = key.get(i);
      orders[i] = part.order();
      descending[i] = part.descending();
      flips[i] = part.order().equals(ValueOrder.UNSIGNED) ? Long.MIN_VALUE : 0;
      numeric[i] = columns.get(part.column()).kind() == ColumnKind.LONG;
    }
    collated = key.stream().anyMatch(part -> !(part.order() instanceof ValueOrder.Plain));
  }

  boolean descending(int part) {
    return descending[part];
  }

  boolean isCollated() {
    return collated;
  }

  boolean isIdentical(Vector[] key, int row, Row other) {
    Row value = new Row(1);
    for (int part = 0; part < key.length; part++) {
      value.set(0, key[part], row);
      if (!value.same(0, other, part)) {
        return false;
      }
    }
    return true;
  }

  /** A total order: only identical keys are equal. */
  int compare(Vector[] a, int aRow, Vector[] b, int bRow) {
    for (int part = 0; part < orders.length; part++) {
      int result = compare(part, orders[part], a[part], aRow, b[part], bRow);
      if (result != 0) {
        return result;
      }
    }
    for (int part = 0; collated && part < orders.length; part++) {
      int result = compare(part, ValueOrder.BYTES, a[part], aRow, b[part], bRow);
      if (result != 0) {
        return result;
      }
    }
    return 0;
  }

  /** Compares a key's first columns with a bound of a {@link KeyRange}. */
  int compare(Vector[] key, int row, Row bound) {
    for (int part = 0; part < bound.width(); part++) {
      Vector value = key[part];
      int result;
      if (value.isNull(row) || bound.isNull(part)) {
        result = Boolean.compare(bound.isNull(part), value.isNull(row));
      } else if (numeric[part]) {
        result = Long.compare(value.getLong(row) ^ flips[part], bound.getLong(part) ^ flips[part]);
      } else {
        result =
            orders[part].compare(
                value.array(),
                value.offset(row),
                value.length(row),
                bound.array(part),
                bound.offset(part),
                bound.length(part));
      }
      if (result != 0) {
        return descending[part] ? -result : result;
      }
    }
    return 0;
  }

  /**
   * Finds the first of some sorted keys whose comparison with a bound gives at least {@code sign}.
   */
  int firstAtLeast(Vector[] keys, int from, int to, Row bound, int sign) {
    return Search.first(from, to, row -> compare(keys, row, bound) >= sign);
  }

  int firstAtLeastNear(Vector[] keys, int from, int to, Row bound, int sign) {
    return Search.firstNear(from, to, row -> compare(keys, row, bound) >= sign);
  }

  private int compare(int part, ValueOrder order, Vector a, int aRow, Vector b, int bRow) {
    int result;
    if (a.isNull(aRow) || b.isNull(bRow)) {
      result = Boolean.compare(b.isNull(bRow), a.isNull(aRow));
    } else if (numeric[part]) {
      result = Long.compare(a.getLong(aRow) ^ flips[part], b.getLong(bRow) ^ flips[part]);
    } else {
      result =
          order.compare(
              a.array(), a.offset(aRow), a.length(aRow), b.array(), b.offset(bRow), b.length(bRow));
    }
    return descending[part] ? -result : result;
  }

  /** Abbreviates a value to a number whose unsigned order never contradicts the column's. */
  long prefix(int part, Vector values, int row) {
    long prefix;
    if (values.isNull(row)) {
      prefix = 0;
    } else if (numeric[part]) {
      prefix = values.getLong(row) ^ flips[part] ^ Long.MIN_VALUE;
    } else {
      prefix = orders[part].prefix(values.array(), values.offset(row), values.length(row));
    }
    return descending[part] ? ~prefix : prefix;
  }

  /** Whether all values with this abbreviation are identical. */
  boolean isExact(int part, long prefix) {
    return numeric[part] && prefix != (descending[part] ? -1 : 0);
  }
}
