package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.store.Block;
import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.Dictionary;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.Stretch;
import io.mzmysql.store.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a stretch of a table. Usually it is one whole block. */
record Morsel(Stretch stretch, Map<Integer, Column> columns) implements Columns {
  /** Up to so many rows, measuring each costs less than finding the distinct ones. */
  private static final int FEW_ROWS = 256;

  /** How a slot is read from the store. */
  record Column(StoredColumn stored, Codec codec) {}

  Batch batch() {
    return Batch.of(this, stretch.size());
  }

  @Override
  public boolean has(int slot) {
    return columns.containsKey(slot);
  }

  @Override
  public Values read(int slot, int @Nullable [] rows) {
    Column column = Objects.requireNonNull(columns.get(slot));
    Vectors vectors = new Vectors(stretch.blocks(), column.stored());
    int size = rows == null ? stretch.size() : rows.length;
    if (column.stored().kind() == ColumnKind.BYTES) {
      return decode(vectors, column.codec(), picksOf(rows), size);
    }
    Form form = Form.stored(column.codec().type());
    if (stretch.picks() == null) {
      Vector vector = vectors.of(0);
      Values all = new Values.Longs(form, vector.longs(), vector.nulls(), stretch.size());
      return rows == null ? all : all.select(rows);
    }
    int[] replaced = stretch.replaced();
    return rows == null && replaced != null
        ? patch(vectors, form, picksOf(null), replaced)
        : gather(vectors, form, picksOf(rows), size);
  }

  @Override
  public Values measure(int slot, int @Nullable [] rows, StoredMeasure measure) {
    Vectors vectors =
        new Vectors(stretch.blocks(), Objects.requireNonNull(columns.get(slot)).stored());
    int size = rows == null ? stretch.size() : rows.length;
    int[] picks = picksOf(rows);
    long[] longs = new long[size];
    boolean[] nulls = null;
    // By a value's number in the first block's dictionary, one more than its measure.
    Dictionary dictionary = size > FEW_ROWS ? vectors.of(0).dictionary() : null;
    int[] known = new int[dictionary == null ? 0 : dictionary.examples().length];
    for (int i = 0; i < size; i++) {
      Vector vector = vectors.of(picks[i]);
      int row = Stretch.rowOf(picks[i]);
      if (vector.isNull(row)) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[i] = true;
      } else if (dictionary == null || Stretch.blockOf(picks[i]) != 0) {
        longs[i] = measure.of(vector, row);
      } else {
        int number = Byte.toUnsignedInt(dictionary.codes()[row]);
        known[number] = known[number] != 0 ? known[number] : measure.of(vector, row) + 1;
        longs[i] = known[number] - 1L;
      }
    }
    return new Values.Longs(Form.INTEGER, longs, nulls, size);
  }

  private int[] picksOf(int @Nullable [] rows) {
    int[] picks = stretch.picks();
    if (rows == null) {
      return picks == null ? Rows.all(stretch.size()) : picks;
    }
    return picks == null ? rows : Rows.compose(picks, rows);
  }

  /** Most updates leave most columns as they were, and then the block's own array serves. */
  private Values patch(Vectors vectors, Form form, int[] picks, int[] replaced) {
    Vector base = vectors.of(0);
    long[] longs = base.longs();
    for (int at : replaced) {
      Vector vector = vectors.of(picks[at]);
      int row = Stretch.rowOf(picks[at]);
      if (vector.isNull(row) != base.isNull(at)) {
        return gather(vectors, form, picks, stretch.size());
      }
      if (vector.getLong(row) != longs[at]) {
        longs = longs == base.longs() ? Arrays.copyOf(longs, stretch.size()) : longs;
        longs[at] = vector.getLong(row);
      }
    }
    return new Values.Longs(form, longs, base.nulls(), stretch.size());
  }

  private static Values gather(Vectors vectors, Form form, int[] picks, int size) {
    long[] longs = new long[size];
    boolean[] nulls = null;
    for (int i = 0; i < size; i++) {
      Vector vector = vectors.of(picks[i]);
      int row = Stretch.rowOf(picks[i]);
      longs[i] = vector.getLong(row);
      if (vector.isNull(row)) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[i] = true;
      }
    }
    return new Values.Longs(form, longs, nulls, size);
  }

  /** Decodes a value of a block's dictionary only once. */
  private Values decode(Vectors vectors, Codec codec, int[] picks, int size) {
    List<@Nullable Object> decoded = new ArrayList<>();
    // By block: its rows' numbers in its dictionary, and one more than their places in decoded.
    byte[][] numbers = new byte[stretch.blocks().length][];
    int[][] entries = new int[numbers.length][];
    int[] codes = new int[size];
    for (int i = 0; i < size; i++) {
      int block = Stretch.blockOf(picks[i]);
      int row = Stretch.rowOf(picks[i]);
      if (entries[block] == null) {
        Dictionary dictionary = vectors.of(picks[i]).dictionary();
        numbers[block] = dictionary == null ? new byte[0] : dictionary.codes();
        entries[block] = new int[dictionary == null ? 0 : dictionary.examples().length];
      }
      int[] entryAfter = entries[block];
      int number = entryAfter.length == 0 ? -1 : Byte.toUnsignedInt(numbers[block][row]);
      if (number >= 0 && entryAfter[number] != 0) {
        codes[i] = entryAfter[number] - 1;
      } else {
        codes[i] = decoded.size();
        decoded.add(codec.get(vectors.of(picks[i]), row));
        if (number >= 0) {
          entryAfter[number] = decoded.size();
        }
      }
    }
    return new Values.Coded(decoded.toArray(), codes);
  }

  /** One column of several blocks, each read when a pick first needs it. */
  private static final class Vectors {
    private final Block[] blocks;
    private final StoredColumn column;
    private final Vector[] read;

    Vectors(Block[] blocks, StoredColumn column) {
      this.blocks = blocks;
      this.column = column;
      read = new Vector[blocks.length];
    }

    Vector of(int pick) {
      int block = Stretch.blockOf(pick);
      if (read[block] == null) {
        read[block] = blocks[block].column(column);
      }
      return read[block];
    }
  }
}
