package io.mzmysql.replication.mirror;

import io.mzmysql.store.Row;
import io.mzmysql.store.StoredColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Gives a multiset's rows their hash, which is stored and so must never change. One thread. */
public final class RowHash {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final CRC32C crc = new CRC32C();
  private final int[] positions;
  private final int[] ids;
  private final int hashPosition;

  public RowHash(TableLayout layout) {
    this(layout.schema().columns().subList(0, layout.columns().size()), layout.hashedIds());
  }

  /** For rows that start with these columns, followed by the row number and the hash. */
  RowHash(List<StoredColumn> stored, Set<Integer> hashed) {
    positions =
        IntStream.range(0, stored.size())
            .filter(i -> hashed.contains(stored.get(i).id()))
            .toArray();
    ids = Arrays.stream(positions).map(i -> stored.get(i).id()).toArray();
    hashPosition = stored.size() + 1;
  }

  public void stamp(Row row) {
    row.setLong(hashPosition, of(row));
  }

  /** A sum over the columns, so that moving one changes nothing. */
  long of(Row row) {
    long sum = 0;
    for (int i = 0; i < positions.length; i++) {
      long mixed = (valueHash(row, positions[i]) ^ (ids[i] * MIX)) * MIX;
      sum += (mixed ^ (mixed >>> Integer.SIZE)) * MIX;
    }
    return sum >>> Integer.SIZE;
  }

  private long valueHash(Row row, int column) {
    if (row.length(column) == 0) {
      return row.isNull(column) ? MIX : row.getLong(column);
    }
    crc.reset();
    crc.update(row.array(column), row.offset(column), row.length(column));
    return crc.getValue();
  }
}
