package io.mzmysql.store;

import java.util.Arrays;

/** Which columns a block was written with, and where each stands. Blocks share one of these. */
final class ColumnSlots {
  static final int ABSENT = -1;

  private static final int LEAST_ID = StoredColumn.MARK.id();

  private final int[] ids;
  private final int[] slotsById;

  ColumnSlots(int[] ids) {
    this.ids = ids;
    slotsById = new int[Arrays.stream(ids).max().orElse(0) - LEAST_ID + 1];
    Arrays.fill(slotsById, ABSENT);
    for (int slot = 0; slot < ids.length; slot++) {
      slotsById[ids[slot] - LEAST_ID] = slot;
    }
  }

  int[] ids() {
    return ids;
  }

  int slotOf(StoredColumn column) {
    int at = column.id() - LEAST_ID;
    return at < slotsById.length ? slotsById[at] : ABSENT;
  }
}
