package io.mzmysql.sql.fast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows held in memory by column: one side of a join, or the groups of an aggregation. */
record Table(Map<Integer, Values> columns, int size) implements Columns {
  @Override
  public boolean has(int slot) {
    return columns.containsKey(slot);
  }

  @Override
  public Values read(int slot, int @Nullable [] rows) {
    Values all = Objects.requireNonNull(columns.get(slot));
    return rows == null ? all : all.select(rows);
  }

  Batch whole() {
    return Batch.of(this, size);
  }

  Batches.Source batches() {
    Batch whole = whole();
    int[] start = {0};
    return () -> {
      int from = start[0];
      int to = Math.min(size, from + Batch.ROWS);
      start[0] = to;
      return from == size ? null : () -> whole.select(Rows.range(from, to));
    };
  }

  /** Collects runs of values for some slots. */
  static final class Builder {
    private final int[] slots;
    private final Allowance allowance;
    private final List<List<Values>> runs = new ArrayList<>();
    private int size;

    Builder(int[] slots, Allowance allowance) {
      this.slots = slots;
      this.allowance = allowance;
      Arrays.stream(slots).forEach(slot -> runs.add(new ArrayList<>()));
    }

    void add(List<Values> values, int count) {
      allowance.take((long) count * Long.BYTES);
      for (int i = 0; i < slots.length; i++) {
        allowance.take(values.get(i));
        runs.get(i).add(values.get(i));
      }
      size += count;
    }

    Table build() {
      Map<Integer, Values> columns = new HashMap<>();
      for (int i = 0; i < slots.length; i++) {
        columns.put(slots[i], Values.concat(runs.get(i)));
        runs.get(i).clear();
      }
      return new Table(columns, size);
    }
  }
}
