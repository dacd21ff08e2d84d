package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.HeapSize;
import io.mzmysql.sql.expr.Slot;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some slots, whose values can be taken out of the frame as a row and put back later. */
final class SlotSet {
  private final Run run;
  private final int[] slots;

  SlotSet(Run run, BitSet slots) {
    this.run = run;
    this.slots = slots.stream().toArray();
  }

  SlotSet(Run run, List<Slot> slots) {
    this.run = run;
    this.slots = slots.stream().mapToInt(Slot::index).toArray();
  }

  @Nullable Object[] save() {
    @Nullable Object[] row = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      row[i] = run.slot(slots[i]);
    }
    return row;
  }

  void restore(@Nullable Object[] row) {
    for (int i = 0; i < slots.length; i++) {
      run.set(slots[i], row[i]);
    }
  }

  void setNull() {
    for (int slot : slots) {
      run.set(slot, null);
    }
  }

  /** Roughly the heap that a saved row takes, with its place in a collection. */
  static long size(@Nullable Object[] row) {
    long size = 64 + 4L * row.length;
    for (Object value : row) {
      size += HeapSize.of(value);
    }
    return size;
  }
}
