package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The columns and the order of the entries in one tree: a table's rows, or one of its indexes. The
 * last two columns are always the version and the mark.
 */
final class Shape {
  private final StoredColumn[] columns;
  private final int[] tableColumns;
  private final int[] keyColumns;
  private final int[] bytesColumns;
  private final KeyOrder order;
  private final ColumnSlots slots;
  private final String name;

  private Shape(TableSchema schema, List<Integer> held, List<KeyPart> key) {
    int width = schema.columns().size();
    List<StoredColumn> all = new ArrayList<>();
    held.forEach(position -> all.add(schema.columns().get(position)));
    all.add(StoredColumn.VERSION);
    all.add(StoredColumn.MARK);
    columns = all.toArray(StoredColumn[]::new);
    tableColumns =
        IntStream.concat(held.stream().mapToInt(i -> i), IntStream.of(width, width + 1)).toArray();
    keyColumns = key.stream().mapToInt(part -> held.indexOf(part.column())).toArray();
    bytesColumns =
        IntStream.range(0, columns.length)
            .filter(i -> columns[i].kind() == ColumnKind.BYTES)
            .toArray();
    order = new KeyOrder(key, schema.columns());
    slots = new ColumnSlots(all.stream().mapToInt(StoredColumn::id).toArray());
    StringJoiner parts = new StringJoiner(", ");
    for (KeyPart part : key) {
      int id = schema.columns().get(part.column()).id();
      parts.add(id + " " + part.order().name() + (part.descending() ? " desc" : ""));
    }
    name = parts.toString();
  }

  static Shape ofRows(TableSchema schema) {
    return new Shape(
        schema, IntStream.range(0, schema.columns().size()).boxed().toList(), schema.key());
  }

  static Shape ofIndex(TableSchema schema, List<KeyPart> index) {
    List<KeyPart> key = new ArrayList<>(index);
    for (KeyPart part : schema.key()) {
      if (key.stream().noneMatch(other -> other.column() == part.column())) {
        key.add(part);
      }
    }
    return new Shape(schema, key.stream().map(KeyPart::column).distinct().toList(), key);
  }

  /** Names the key's columns and comparators. Parts can be merged only under the name they have. */
  String name() {
    return name;
  }

  KeyOrder order() {
    return order;
  }

  ColumnSlots slots() {
    return slots;
  }

  int keyWidth() {
    return keyColumns.length;
  }

  StoredColumn keyColumn(int part) {
    return columns[keyColumns[part]];
  }

  Vector[] newVectors() {
    Vector[] vectors = new Vector[columns.length];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = new Vector(columns[i].kind());
    }
    return vectors;
  }

  Vector[] newKeyVectors() {
    Vector[] keys = new Vector[keyColumns.length];
    for (int part = 0; part < keys.length; part++) {
      keys[part] = new Vector(keyColumn(part).kind());
    }
    return keys;
  }

  /** Picks this tree's columns from entries that have all of the table's. */
  Vector[] project(Vector[] tableEntries) {
    return pick(tableEntries, tableColumns);
  }

  /** Picks the key from entries of this shape. */
  Vector[] keys(Vector[] entries) {
    return pick(entries, keyColumns);
  }

  Vector[] keys(Block block, boolean keep) {
    Vector[] keys = new Vector[keyColumns.length];
    for (int part = 0; part < keys.length; part++) {
      keys[part] = block.column(keyColumn(part), keep);
    }
    return keys;
  }

  /** Reads all columns of a block; without {@code keep} the cache is not filled. */
  Vector[] load(Block block, boolean keep) {
    Vector[] entries = new Vector[columns.length];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = block.column(columns[i], keep);
    }
    return entries;
  }

  /** About how much memory an entry takes. */
  long bytes(Vector[] entries, int row) {
    long bytes = (long) Long.BYTES * columns.length;
    for (int column : bytesColumns) {
      bytes += entries[column].length(row);
    }
    return bytes;
  }

  static long version(Vector[] entries, int row) {
    return entries[entries.length - 2].getLong(row);
  }

  static long mark(Vector[] entries, int row) {
    return entries[entries.length - 1].getLong(row);
  }

  /** Of two entries of one key, the one that ranks higher wins. */
  static int compareRanks(Vector[] a, int aRow, Vector[] b, int bRow) {
    int order = Long.compare(version(a, aRow), version(b, bRow));
    return order != 0 ? order : Long.compare(mark(a, aRow), mark(b, bRow));
  }

  static boolean deletes(Vector[] entries, int row) {
    return StoredColumn.deletes(mark(entries, row));
  }

  private static Vector[] pick(Vector[] vectors, int[] positions) {
    Vector[] picked = new Vector[positions.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = vectors[positions[i]];
    }
    return picked;
  }
}
