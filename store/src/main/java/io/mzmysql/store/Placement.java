package io.mzmysql.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Where the entries of one block fall among those of another, the base. Each entry remembers its
 * place and the base's id, so that scans of a changing table compare a key only once.
 */
final class Placement {
  /** The base lacks the key, which comes before the row. */
  static final int BEFORE = 0;

  /** The row has the same key, and is older. */
  static final int REPLACES = 1;

  private static final int REPLACED_BY = 2;
  private static final int OUTCOME_BITS = 2;
  private static final int PLACE_BITS = 16;

  /** Threads race to write the same longs, which must not tear. */
  private static final VarHandle REMEMBERED = MethodHandles.arrayElementVarHandle(long[].class);

  private Placement() {}

  static int row(int place) {
    return place >>> OUTCOME_BITS;
  }

  static int outcome(int place) {
    return place & ((1 << OUTCOME_BITS) - 1);
  }

  /** The place of each entry of a slice. */
  static int[] of(Shape shape, Slice slice, Block base) {
    if (!(base instanceof StoredBlock stored)) {
      return search(shape, slice, base);
    }
    long tag = (stored.id() + 1) << PLACE_BITS;
    long[] remembered = slice.block().places();
    int[] places = new int[slice.size()];
    for (int i = 0; i < places.length; i++) {
      long place = (long) REMEMBERED.getOpaque(remembered, slice.from() + i) ^ tag;
      if (place >>> PLACE_BITS != 0) {
        return remember(search(shape, slice, base), tag, remembered, slice.from());
      }
      places[i] = (int) place;
    }
    return places;
  }

  private static int[] remember(int[] places, long tag, long[] remembered, int from) {
    for (int i = 0; i < places.length; i++) {
      REMEMBERED.setOpaque(remembered, from + i, tag | places[i]);
    }
    return places;
  }

  private static int[] search(Shape shape, Slice slice, Block base) {
    KeyOrder order = shape.order();
    Vector[] keys = shape.keys(slice.block(), true);
    Vector[] ranks = slice.block().ranks();
    Vector[] baseKeys = shape.keys(base, true);
    Vector[] baseRanks = base.ranks();
    int[] places = new int[slice.size()];
    int at = 0;
    for (int i = 0; i < places.length; i++) {
      int row = slice.from() + i;
      at = Search.firstNear(at, base.rows(), each -> order.compare(baseKeys, each, keys, row) >= 0);
      int outcome = BEFORE;
      if (at < base.rows() && order.compare(baseKeys, at, keys, row) == 0) {
        outcome = Shape.compareRanks(ranks, row, baseRanks, at) > 0 ? REPLACES : REPLACED_BY;
      }
      places[i] = at << OUTCOME_BITS | outcome;
    }
    return places;
  }
}
