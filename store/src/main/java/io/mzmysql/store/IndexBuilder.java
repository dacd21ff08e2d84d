package io.mzmysql.store;

import java.util.List;

/** Makes the parts of a new index from a table's stored rows. */
final class IndexBuilder {
  private IndexBuilder() {}

  static List<Part> build(Tree rows, Tree index, StoreFile file, long chunkBytes) {
    SortingWriter writer = new SortingWriter(index.shape(), file, chunkBytes);
    Scan scan =
        new Scan(new Merge(rows.shape(), rows.parts(), KeyRange.ALL, false), Visibility.LIVE, 0);
    while (scan.next()) {
      writer.add(index.shape().load(scan.block(), true), scan.from(), scan.to());
    }
    return writer.finish();
  }
}
