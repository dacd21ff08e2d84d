package io.mzmysql.replication.verify;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.RowHash;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import java.util.BitSet;

/**
 * Compares a table with no key, in any order and in fixed memory. Each row falls in a bucket by its
 * hash; MySQL's rows are added there and the mirror's are taken away. Differences that meet in a
 * bucket may count as fewer, but do not cancel out.
 */
final class MultisetComparison implements Comparison {
  private static final int BUCKETS = 1 << 17;

  private final TableName name;
  private final TableView stored;
  private final RowHash hash;
  private final int hashPosition;
  private final UncomparedColumns uncompared;
  private final Row row;
  private final int[] counts = new int[BUCKETS];
  private final long[] sums = new long[BUCKETS];
  private final BitSet touched = new BitSet();
  private long compared;

  /**
   * Starts with no row compared.
   *
   * @param changes the rows to leave out, with their buckets
   */
  MultisetComparison(MirroredTable table, TableView stored, RowCursor changes) {
    name = table.name();
    this.stored = stored;
    TableLayout layout = table.knownLayout();
    // The stored hash leaves out the columns that were added later.
    hash = new RowHash(layout.afresh());
    hashPosition = layout.hashPosition();
    uncompared = new UncomparedColumns(layout);
    row = layout.newRow();
    while (changes.next()) {
      touched.set(bucket(hash(read(changes))));
    }
  }

  @Override
  public void add(Row upstream) {
    compared++;
    count(upstream, 1);
  }

  @Override
  public Differences finish() {
    for (RowCursor rows = stored.rows(KeyRange.ALL); rows.next(); ) {
      count(read(rows), -1);
    }
    long missing = 0;
    long extra = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      if (!touched.get(bucket)) {
        int swapped = counts[bucket] == 0 && sums[bucket] != 0 ? 1 : 0;
        missing += Math.max(swapped, counts[bucket]);
        extra += Math.max(swapped, -counts[bucket]);
      }
    }
    return new Differences(name, compared, missing, extra, 0);
  }

  private Row read(RowCursor from) {
    for (int column = 0; column < hashPosition; column++) {
      row.set(column, from.vector(column), from.row(column));
    }
    return row;
  }

  private void count(Row values, int sign) {
    long hashed = hash(values);
    counts[bucket(hashed)] += sign;
    sums[bucket(hashed)] += sign * hashed;
  }

  private long hash(Row values) {
    uncompared.clear(values);
    hash.stamp(values);
    return values.getLong(hashPosition);
  }

  private static int bucket(long hash) {
    return (int) hash & (BUCKETS - 1);
  }
}
