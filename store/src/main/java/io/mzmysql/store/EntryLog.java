package io.mzmysql.store;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's unflushed entries in the order of writing. The writer only appends; whoever reads pays
 * for the sorting, once.
 */
final class EntryLog {
  /** Looking through this many entries for a key costs less than sorting one. */
  private static final int MOST_UNSORTED = 128;

  private final Shape shape;

  // Guarded by this.
  private final Vector[] vectors;
  private int size;
  private long bytes;
  private final Map<String, SortedRuns> committedRuns = new HashMap<>();

  /** Apart from the readers' runs, which must not end within a transaction. */
  private final Map<String, SortedRuns> writerRuns = new HashMap<>();

  EntryLog(Shape shape) {
    this.shape = shape;
    vectors = shape.newVectors();
  }

  synchronized void append(Row row, long version, long mark) {
    int width = vectors.length - 2;
    for (int column = 0; column < width; column++) {
      vectors[column].append(row, column);
    }
    vectors[width].append(version);
    vectors[width + 1].append(mark);
    bytes += shape.bytes(vectors, size++);
  }

  /** Exact for the thread that appends or holds the lock; others may see an earlier size. */
  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  /** How many entries rank below a version and mark. */
  synchronized int countBelow(long version, long mark) {
    return Search.first(
        0,
        size(),
        row -> {
          long found = Shape.version(vectors, row);
          return found > version || (found == version && Shape.mark(vectors, row) >= mark);
        });
  }

  synchronized Entries first(int count) {
    return new Entries(
        Arrays.stream(vectors).map(Vector::snapshot).toArray(Vector[]::new), 0, count);
  }

  /** Returns a new log of the entries from a position on. */
  EntryLog copyFrom(int start) {
    return copyFrom(start, new EntryLog(shape));
  }

  /** The same in the room of a log that nobody reads any more. */
  synchronized EntryLog copyFrom(int start, EntryLog copy) {
    copy.truncate(0);
    copy.committedRuns.clear();
    for (int column = 0; column < vectors.length; column++) {
      copy.vectors[column].append(vectors[column], start, size());
    }
    copy.size = size - start;
    copy.bytes = bytesFrom(start);
    return copy;
  }

  /** The memory that it takes, with its unused room. */
  synchronized long heapBytes() {
    return Arrays.stream(vectors).mapToLong(Vector::heapBytes).sum();
  }

  /** Drops uncommitted entries. */
  synchronized void truncate(int newSize) {
    bytes = newSize == 0 ? 0 : bytes - bytesFrom(newSize);
    size = newSize;
    for (Vector vector : vectors) {
      vector.truncate(size);
    }
    writerRuns.clear();
  }

  /** Returns the first entries as parts of a tree. */
  List<Part> sorted(Tree tree, int count, boolean committed) {
    return runs(tree, committed).covering(this, tree, count);
  }

  /** How many of its first entries the writer needs sorted to read a range. */
  synchronized int enoughFor(Tree tree, int count, KeyRange range) {
    int sorted = runs(tree, false).end();
    if (count <= sorted || count - sorted > MOST_UNSORTED) {
      return count;
    }
    KeyOrder order = tree.shape().order();
    KeyRange bounds = range.in(order);
    Vector[] keys = tree.shape().keys(tree.shape().project(vectors));
    for (int row = sorted; row < count; row++) {
      if (!bounds.startsAfter(order, keys, row) && !bounds.endsBefore(order, keys, row)) {
        return count;
      }
    }
    return sorted;
  }

  private synchronized SortedRuns runs(Tree tree, boolean committed) {
    return (committed ? committedRuns : writerRuns)
        .computeIfAbsent(tree.name(), name -> new SortedRuns());
  }

  private long bytesFrom(int start) {
    long total = 0;
    for (int row = start; row < size(); row++) {
      total += shape.bytes(vectors, row);
    }
    return total;
  }
}
