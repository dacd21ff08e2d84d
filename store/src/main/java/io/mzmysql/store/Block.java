package io.mzmysql.store;

import java.util.function.ToLongFunction;

/** A run of entries in key order, held by column. */
public abstract class Block {
  /** A block never has more entries than this. */
  public static final int MAX_ROWS = 2048;

  private final ColumnSlots slots;
  private final int rows;
  private final int deletes;

  Block(ColumnSlots slots, int rows, int deletes) {
    this.slots = slots;
    this.rows = rows;
    this.deletes = deletes;
  }

  public final int rows() {
    return rows;
  }

  public final Vector column(StoredColumn column) {
    return column(column, true);
  }

  /** Reads a column; without {@code keep} the cache is not filled, as suits a merge. */
  final Vector column(StoredColumn column, boolean keep) {
    int slot = slots.slotOf(column);
    return slot == ColumnSlots.ABSENT ? backfilled(column, keep) : vector(slot, keep);
  }

  /**
   * Whether a LONG column may hold a value from {@code low} to {@code high}, as signed numbers. It
   * answers without reading the column.
   */
  public boolean mayHold(StoredColumn column, long low, long high) {
    return true;
  }

  /** The versions and the marks. */
  final Vector[] ranks() {
    return new Vector[] {column(StoredColumn.VERSION), column(StoredColumn.MARK)};
  }

  /** Room for a {@link Placement} of each entry. What it holds may be forgotten. */
  abstract long[] places();

  final ColumnSlots slots() {
    return slots;
  }

  /** How many of the entries are deletes. */
  final int deletes() {
    return deletes;
  }

  /** No entry has a higher version. It answers without reading a column. */
  long newestVersion() {
    return Long.MAX_VALUE;
  }

  abstract Vector vector(int slot, boolean keep);

  abstract Vector backfilled(StoredColumn column, boolean keep);

  final Vector computeBackfill(StoredColumn column) {
    Vector values = new Vector(column.kind());
    if (column.backfill() instanceof Backfill.Constant constant) {
      for (int row = 0; row < rows; row++) {
        values.append(constant.value(), 0);
      }
    } else if (column.backfill() instanceof Backfill.Converted converted) {
      Vector former = column(converted.former(), false);
      Row value = new Row(1);
      for (int row = 0; row < rows; row++) {
        value.set(0, former, row);
        if (!value.isNull(0)) {
          converted.conversion().convert(value);
        }
        values.append(value, 0);
      }
    } else if (column.backfill() instanceof Backfill.Computed computed) {
      compute(computed, values);
    }
    return values;
  }

  private void compute(Backfill.Computed computed, Vector into) {
    Vector[] vectors =
        computed.inputs().stream().map(input -> column(input, false)).toArray(Vector[]::new);
    ToLongFunction<Row> function = computed.function().get();
    Row inputs = new Row(vectors.length);
    Row value = new Row(1);
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < vectors.length; i++) {
        inputs.set(i, vectors[i], row);
      }
      value.setLong(0, function.applyAsLong(inputs));
      into.append(value, 0);
    }
  }
}
