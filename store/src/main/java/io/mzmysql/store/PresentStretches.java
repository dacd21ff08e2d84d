package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts parts with unique keys wherever a block of any of them ends, so that a stretch has one slice
 * of each at most. It looks at few keys, and leaves the merging to an {@link Overlay}.
 */
final class PresentStretches implements Stretches {
  private final Shape shape;
  private final Predicate<Block> wanted;
  private final List<PartCursor> cursors = new ArrayList<>();

  PresentStretches(Shape shape, List<Part> parts, Predicate<Block> wanted) {
    this.shape = shape;
    this.wanted = wanted;
    for (Part part : parts) {
      PartCursor cursor = PartCursor.open(shape, part, KeyRange.ALL, false, true);
      if (cursor != null) {
        cursors.add(cursor);
      }
    }
  }

  @Override
  public @Nullable Supplier<Stretch> next() {
    while (!cursors.isEmpty()) {
      List<Slice> slices = cut();
      for (Slice slice : slices) {
        if (wanted.test(slice.block())) {
          return () -> new Overlay(shape, slices).resolve(wanted);
        }
      }
    }
    return null;
  }

  /** Takes the entries up to the nearest end of a block; the longest slice comes first. */
  private List<Slice> cut() {
    Vector[] ends = cursors.get(0).part().lastKeys();
    int end = cursors.get(0).blockNumber();
    for (PartCursor cursor : cursors) {
      if (shape.order().compare(cursor.part().lastKeys(), cursor.blockNumber(), ends, end) < 0) {
        ends = cursor.part().lastKeys();
        end = cursor.blockNumber();
      }
    }
    List<Slice> slices = new ArrayList<>(cursors.size());
    for (int i = cursors.size() - 1; i >= 0; i--) {
      PartCursor cursor = cursors.get(i);
      int count = cursor.countThrough(ends, end);
      if (count > 0) {
        boolean longest = slices.isEmpty() || count > slices.get(0).size();
        slices.add(
            longest ? 0 : slices.size(),
            new Slice(cursor.block(), cursor.row(), cursor.row() + count));
        if (!cursor.skip(count)) {
          cursors.remove(i);
        }
      }
    }
    return slices;
  }
}
