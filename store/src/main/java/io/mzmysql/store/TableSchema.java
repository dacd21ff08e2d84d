package io.mzmysql.store;

import java.util.List;

/**
 * What a table holds and how it is sorted. A {@link Row} of the table has one value for each of
 * {@code columns}, in that order.
 *
 * @param key identifies a row
 * @param indexes secondary orders, each continued by the key; they are addressed by position
 */
public record TableSchema(
    List<StoredColumn> columns, List<KeyPart> key, List<List<KeyPart>> indexes) {
  public TableSchema {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
    indexes = indexes.stream().map(List::copyOf).toList();
    if (key.isEmpty()) {
      throw new IllegalArgumentException("A table needs a key");
    }
  }

  public TableSchema withoutIndexes() {
    return new TableSchema(columns, key, List.of());
  }

  /** Whether a table with this schema can be altered to {@code other}, keeping its parts. */
  public boolean sortsLike(TableSchema other) {
    return Shape.ofRows(this).name().equals(Shape.ofRows(other).name());
  }
}
