package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads parts together in key order. Each step is either a slice of one block whose keys are in no
 * other part, found without looking at each, or all the entries of one key.
 */
final class Merge {
  /**
   * One of the entries of a key. {@code entries} are all its block's columns, or just the ranks.
   */
  record Entry(Block block, int row, boolean current, Vector[] entries) {
    long version() {
      return Shape.version(entries, row);
    }

    boolean deletes() {
      return Shape.deletes(entries, row);
    }
  }

  private static final Comparator<Entry> RANK =
      (a, b) -> Shape.compareRanks(a.entries, a.row, b.entries, b.row);

  private final KeyOrder order;
  private final boolean reverse;
  private final boolean rewriting;

  /** A binary heap, the cursor with the next key first. */
  private final PartCursor[] heap;

  private int size;
  private int sliceRows;
  private final List<Entry> group = new ArrayList<>();

  /** For a query. */
  Merge(Shape shape, List<Part> parts, KeyRange range, boolean reverse) {
    this(shape, parts, range, reverse, false);
  }

  /** For rewriting whole parts: entries come with all columns, and the cache is left alone. */
  Merge(Shape shape, List<Part> parts) {
    this(shape, parts, KeyRange.ALL, false, true);
  }

  private Merge(Shape shape, List<Part> parts, KeyRange range, boolean reverse, boolean rewriting) {
    this.order = shape.order();
    this.reverse = reverse;
    this.rewriting = rewriting;
    heap = new PartCursor[parts.size()];
    for (int i = 0; i < heap.length; i++) {
      PartCursor cursor = PartCursor.open(shape, parts.get(i), range, reverse, !rewriting);
      if (cursor != null) {
        heap[size++] = cursor;
      }
    }
    for (int i = size / 2 - 1; i >= 0; i--) {
      siftDown(i);
    }
  }

  boolean next() {
    if (sliceRows > 0) {
      advance(sliceRows);
      sliceRows = 0;
    }
    if (size == 0) {
      return false;
    }
    PartCursor first = heap[0];
    PartCursor second = second();
    if (first.part().hasUniqueKeys() && (second == null || first.compareHeads(second) < 0)) {
      sliceRows = first.countBefore(second);
    } else {
      collectGroup(first.headKeys(), first.headKeyRow());
    }
    return true;
  }

  boolean isSlice() {
    return sliceRows > 0;
  }

  boolean isReverse() {
    return reverse;
  }

  /** The cursor that stands on the slice. */
  PartCursor slice() {
    return heap[0];
  }

  int sliceFrom() {
    return reverse ? heap[0].row() + 1 - sliceRows : heap[0].row();
  }

  int sliceTo() {
    return sliceFrom() + sliceRows;
  }

  /** The entries of one key, oldest first. */
  List<Entry> group() {
    return group;
  }

  private void collectGroup(Vector[] keys, int keyRow) {
    group.clear();
    do {
      group.add(entryAt(heap[0]));
      advance(1);
    } while (size > 0
        && order.compare(keys, keyRow, heap[0].headKeys(), heap[0].headKeyRow()) == 0);
    group.sort(RANK);
  }

  private Entry entryAt(PartCursor cursor) {
    return new Entry(
        cursor.block(),
        cursor.row(),
        cursor.part().hasUniqueKeys(),
        rewriting ? cursor.entries() : cursor.ranks());
  }

  private @Nullable PartCursor second() {
    return size < 2 ? null : heap[lesserChild(0)];
  }

  private void advance(int count) {
    if (!heap[0].skip(count)) {
      heap[0] = heap[--size];
    }
    siftDown(0);
  }

  private void siftDown(int start) {
    int at = start;
    while (2 * at + 1 < size) {
      int child = lesserChild(at);
      PartCursor moved = heap[at];
      if (moved.compareHeads(heap[child]) <= 0) {
        return;
      }
      heap[at] = heap[child];
      heap[child] = moved;
      at = child;
    }
  }

  private int lesserChild(int parent) {
    int left = 2 * parent + 1;
    return left + 1 < size && heap[left + 1].compareHeads(heap[left]) < 0 ? left + 1 : left;
  }
}
