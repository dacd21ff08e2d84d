package io.mzmysql.store;

/**
 * One column of a key or an index. Null is the least value.
 *
 * @param column a position in {@link TableSchema#columns()}
 */
public record KeyPart(int column, ValueOrder order, boolean descending) {
  /** Compares the values that two rows have at one place. Neither is null. */
  public int compare(Row a, Row b, int at) {
    int result;
    if (order.equals(ValueOrder.SIGNED)) {
      result = Long.compare(a.getLong(at), b.getLong(at));
    } else if (order.equals(ValueOrder.UNSIGNED)) {
      result = Long.compareUnsigned(a.getLong(at), b.getLong(at));
    } else {
      result =
          order.compare(
              a.array(at), a.offset(at), a.length(at), b.array(at), b.offset(at), b.length(at));
    }
    return descending ? -result : result;
  }
}
