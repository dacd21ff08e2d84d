package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the parts of a new index from a table's stored rows. */
final class IndexBuilder {
  private IndexBuilder() {}

  static List<Part> build(Tree rows, Tree index, StoreFile file, long chunkBytes) {
    Shape shape = index.shape();
    List<Part> parts = new ArrayList<>();
    Scan scan =
        new Scan(new Merge(rows.shape(), rows.parts(), KeyRange.ALL, false), Visibility.LIVE, 0);
    boolean more = scan.next();
    while (more) {
      Vector[] chunk = shape.newVectors();
      for (long bytes = 0; more && bytes < chunkBytes; more = scan.next()) {
        Vector[] entries = shape.load(scan.block(), true);
        for (int column = 0; column < chunk.length; column++) {
          chunk[column].append(entries[column], scan.from(), scan.to());
        }
        for (int row = scan.from(); row < scan.to(); row++) {
          bytes += shape.bytes(entries, row);
        }
      }
      parts.addAll(sorted(shape, chunk, file));
    }
    return parts;
  }

  /** Makes a part of entries with distinct keys, in the file or, with null, in memory. */
  static List<Part> sorted(Shape shape, Vector[] entries, @Nullable StoreFile file) {
    int[] rows = Entries.of(entries).allRows();
    EntrySorter.sort(shape.order(), shape.keys(entries), rows);
    PartWriter writer = new PartWriter(shape, file, Part.CURRENT);
    for (int row : rows) {
      writer.append(entries, row);
    }
    return writer.finish();
  }
}
