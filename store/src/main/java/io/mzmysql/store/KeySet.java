package io.mzmysql.store;

import java.util.AbstractList;
import java.util.List;
import java.util.stream.IntStream;

/** Keys of a table's rows, gathered in any order and any number of times. */
public final class KeySet {
  private final List<KeyPart> parts;
  private final KeyOrder order;
  private final Vector[] keys;

  KeySet(TableSchema schema, Shape shape) {
    parts = schema.key();
    order = shape.order();
    keys = shape.newKeyVectors();
  }

  /** Adds the key of the row that a cursor stands on. */
  public void add(RowCursor rows) {
    for (int part = 0; part < keys.length; part++) {
      int column = parts.get(part).column();
      keys[part].append(rows.vector(column), rows.row(column));
    }
  }

  /** A range for each key, in key order or against it. */
  public List<KeyRange> ranges(boolean reverse) {
    int[] all = IntStream.range(0, keys[0].size()).toArray();
    EntrySorter.sort(order, keys, all);
    // A range finds every spelling that a collation calls equal, so those count as one.
    int[] distinct =
        IntStream.range(0, all.length)
            .filter(i -> i == 0 || order.compare(keys, all[i - 1], key(all[i])) != 0)
            .map(i -> all[i])
            .toArray();
    return new AbstractList<>() {
      @Override
      public KeyRange get(int index) {
        return KeyRange.startingWith(key(distinct[reverse ? distinct.length - 1 - index : index]));
      }

      @Override
      public int size() {
        return distinct.length;
      }
    };
  }

  private Row key(int row) {
    Row key = new Row(keys.length);
    for (int part = 0; part < keys.length; part++) {
      key.set(part, keys[part], row);
    }
    return key;
  }
}
