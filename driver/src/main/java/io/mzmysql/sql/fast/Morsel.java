package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.store.Block;
import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.Dictionary;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Successive slices of a table's blocks, up to a batch in all. Usually it is one whole block. */
final class Morsel implements Columns {
  /** How a slot is read from the store. */
  record Column(StoredColumn stored, Codec codec) {}

  private final Map<Integer, Column> columns;
  private final List<Block> blocks = new ArrayList<>(2);

  /** For each slice: its block's place in {@link #blocks}, its first row, and the row after it. */
  private int[] slices = new int[3];

  private int sliceCount;
  private int size;

  Morsel(Map<Integer, Column> columns) {
    this.columns = columns;
  }

  int size() {
    return size;
  }

  void add(Block block, int from, int to) {
    int place = blocks.lastIndexOf(block);
    if (place < 0) {
      place = blocks.size();
      blocks.add(block);
    }
    if (3 * sliceCount == slices.length) {
      slices = Arrays.copyOf(slices, 2 * slices.length);
    }
    int at = 3 * sliceCount++;
    slices[at] = place;
    slices[at + 1] = from;
    slices[at + 2] = to;
    size += to - from;
  }

  @Override
  public boolean has(int slot) {
    return columns.containsKey(slot);
  }

  @Override
  public Values read(int slot, int @Nullable [] rows) {
    Column column = Objects.requireNonNull(columns.get(slot));
    Vector[] vectors = new Vector[blocks.size()];
    Arrays.setAll(vectors, i -> blocks.get(i).column(column.stored()));
    if (column.stored().kind() == ColumnKind.BYTES) {
      return decode(vectors, column.codec(), rows == null ? Rows.all(size) : rows);
    }
    Form form = Form.stored(column.codec().type());
    Values all =
        isOneRun()
            ? new Values.Longs(form, vectors[0].longs(), vectors[0].nulls(), size)
            : join(vectors, form);
    return rows == null ? all : all.select(rows);
  }

  private boolean isOneRun() {
    return sliceCount == 1 && slices[1] == 0;
  }

  private Values join(Vector[] vectors, Form form) {
    long[] longs = new long[size];
    boolean[] nulls = null;
    int filled = 0;
    for (int at = 0; at < 3 * sliceCount; at += 3) {
      Vector vector = vectors[slices[at]];
      int count = slices[at + 2] - slices[at + 1];
      System.arraycopy(vector.longs(), slices[at + 1], longs, filled, count);
      if (vector.nulls() != null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        System.arraycopy(vector.nulls(), slices[at + 1], nulls, filled, count);
      }
      filled += count;
    }
    return new Values.Longs(form, longs, nulls, size);
  }

  /** Decodes the rows, which never descend; a value of a block's dictionary only once. */
  private Values decode(Vector[] vectors, Codec codec, int[] rows) {
    List<@Nullable Object> decoded = new ArrayList<>();
    int[][] entries = new int[vectors.length][];
    int[] codes = new int[rows.length];
    int next = 0;
    for (int at = 0, start = 0; next < rows.length; at += 3) {
      int place = slices[at];
      Vector vector = vectors[place];
      Dictionary dictionary = vector.dictionary();
      if (entries[place] == null) {
        entries[place] = new int[dictionary == null ? 0 : dictionary.examples().length];
      }
      int[] entryAfter = entries[place];
      int shift = slices[at + 1] - start;
      start += slices[at + 2] - slices[at + 1];
      for (; next < rows.length && rows[next] < start; next++) {
        int row = rows[next] + shift;
        if (dictionary == null) {
          codes[next] = decoded.size();
          decoded.add(codec.get(vector, row));
        } else {
          int code = Byte.toUnsignedInt(dictionary.codes()[row]);
          if (entryAfter[code] == 0) {
            decoded.add(codec.get(vector, row));
            entryAfter[code] = decoded.size();
          }
          codes[next] = entryAfter[code] - 1;
        }
      }
    }
    return new Values.Coded(decoded.toArray(), codes);
  }
}
