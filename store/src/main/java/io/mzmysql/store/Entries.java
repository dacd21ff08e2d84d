package io.mzmysql.store;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stretch of a table's entries in the order of writing, which can be sorted into parts. */
record Entries(Vector[] vectors, int from, int to) {
  static Entries of(Vector[] vectors) {
    return new Entries(vectors, 0, vectors[0].size());
  }

  boolean isEmpty() {
    return from == to;
  }

  /** Writes the parts for all trees of a table, by tree name; no entry is above {@code version}. */
  Map<String, List<Part>> write(TableState table, StoreFile file, long version) {
    Map<String, List<Part>> parts = new LinkedHashMap<>();
    PartWriter history = new PartWriter(table.shape(), file, version);
    parts.put(table.rows().name(), latest(table.rows(), file, history::append));
    parts.put(table.history().name(), history.finish());
    for (Tree index : table.distinctIndexes()) {
      parts.put(index.name(), latest(index, file, Netting.Receiver.NONE));
    }
    return parts;
  }

  /** Makes a part of each key's last entry, in the file or, with null, in memory. */
  List<Part> latest(Tree tree, @Nullable StoreFile file, Netting.Receiver superseded) {
    PartWriter writer = new PartWriter(tree.shape(), file, Part.CURRENT);
    net(tree, new Netting(writer::append, superseded));
    return writer.finish();
  }

  private void net(Tree tree, Netting netting) {
    KeyOrder order = tree.shape().order();
    Vector[] entries = tree.shape().project(vectors);
    Vector[] keys = tree.shape().keys(entries);
    int[] rows = tree.isIndex() ? rowsThatMove(order, keys) : allRows();
    EntrySorter.sort(order, keys, rows);
    for (int i = 0; i < rows.length; i++) {
      netting.add(entries, rows[i], i == 0 || order.compare(keys, rows[i - 1], keys, rows[i]) != 0);
    }
    netting.endKey();
  }

  int[] allRows() {
    int[] rows = new int[to - from];
    Arrays.setAll(rows, i -> from + i);
    return rows;
  }

  /** Leaves out the updates that keep a row's place in an index. */
  private int[] rowsThatMove(KeyOrder order, Vector[] keys) {
    int[] rows = new int[to - from];
    int count = 0;
    int row = from;
    while (row < to) {
      if (isUpdate(row) && order.compare(keys, row, keys, row + 1) == 0) {
        row += 2;
      } else {
        rows[count++] = row++;
      }
    }
    return Arrays.copyOf(rows, count);
  }

  private boolean isUpdate(int row) {
    return Shape.deletes(vectors, row)
        && row + 1 < to
        && !Shape.deletes(vectors, row + 1)
        && Shape.version(vectors, row) == Shape.version(vectors, row + 1);
  }
}
