package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes parts of entries that come in any order. As long as they ascend they go straight to the
 * file; after that they are gathered and sorted a chunk at a time.
 */
final class SortingWriter {
  private final Shape shape;
  private final StoreFile file;
  private final long chunkBytes;
  private final PartWriter ascending;
  private final List<Part> parts = new ArrayList<>();
  private Vector @Nullable [] lastKey;
  private Vector @Nullable [] chunk;
  private long gatheredBytes;

  SortingWriter(Shape shape, StoreFile file, long chunkBytes) {
    this.shape = shape;
    this.file = file;
    this.chunkBytes = chunkBytes;
    ascending = new PartWriter(shape, file, Part.CURRENT);
  }

  /** Makes a part in the file or, with null, in memory. Of entries with one key the last stays. */
  static List<Part> sorted(Shape shape, Vector[] entries, @Nullable StoreFile file) {
    Vector[] keys = shape.keys(entries);
    int[] rows = Entries.of(entries).allRows();
    EntrySorter.sort(shape.order(), keys, rows);
    PartWriter writer = new PartWriter(shape, file, Part.CURRENT);
    for (int i = 0; i < rows.length; i++) {
      if (i + 1 == rows.length || shape.order().compare(keys, rows[i], keys, rows[i + 1]) != 0) {
        writer.append(entries, rows[i]);
      }
    }
    return writer.finish();
  }

  /** Takes some entries, at least one, whose vectors the caller may then reuse. */
  void add(Vector[] entries, int from, int to) {
    if (chunk == null && continuesAscent(shape.keys(entries), from, to)) {
      for (int row = from; row < to; row++) {
        ascending.append(entries, row);
      }
      ascending.detach();
      return;
    }
    chunk = chunk == null ? shape.newVectors() : chunk;
    for (int column = 0; column < chunk.length; column++) {
      chunk[column].append(entries[column], from, to);
    }
    for (int row = from; row < to; row++) {
      gatheredBytes += shape.bytes(entries, row);
    }
    if (gatheredBytes >= chunkBytes) {
      writeChunk(chunk);
    }
  }

  List<Part> finish() {
    if (chunk != null) {
      writeChunk(chunk);
    }
    parts.addAll(ascending.finish());
    return parts;
  }

  private boolean continuesAscent(Vector[] keys, int from, int to) {
    KeyOrder order = shape.order();
    boolean ascends = lastKey == null || order.compare(lastKey, 0, keys, from) < 0;
    for (int row = from + 1; ascends && row < to; row++) {
      ascends = order.compare(keys, row - 1, keys, row) < 0;
    }
    lastKey = shape.newKeyVectors();
    for (int part = 0; part < keys.length; part++) {
      lastKey[part].append(keys[part], to - 1);
    }
    return ascends;
  }

  private void writeChunk(Vector[] gathered) {
    parts.addAll(sorted(shape, gathered, file));
    for (Vector vector : gathered) {
      vector.truncate(0);
    }
    gatheredBytes = 0;
  }
}
