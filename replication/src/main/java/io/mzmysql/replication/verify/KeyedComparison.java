package io.mzmysql.replication.verify;

import io.mzmysql.replication.compare.RangeComparison;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;

/** Counts the differences in one key range. */
final class KeyedComparison implements Comparison {
  private final Slice slice;
  private final TableView stored;
  private final long settled;
  private final RangeComparison range;
  private final UncomparedColumns uncompared;
  private long compared;
  private long matched;
  private long missing;
  private long different;

  /**
   * Starts with no row compared.
   *
   * @param settled the keys that a later version touched are left out
   */
  KeyedComparison(Slice slice, TableView stored, long settled) {
    this.slice = slice;
    this.stored = stored;
    this.settled = settled;
    range = new RangeComparison(slice, stored);
    uncompared = new UncomparedColumns(slice.table().knownLayout());
  }

  @Override
  public void add(Row upstream) {
    compared++;
    RowCursor entry = range.pair(upstream);
    if (entry == null) {
      // Only history still has the delete if a cleanup has just run.
      missing += range.find(upstream, Visibility.HISTORY, settled) == null ? 1 : 0;
    } else if (entry.version() <= settled) {
      matched++;
      uncompared.copy(entry, upstream);
      different += range.agrees(entry, upstream) ? 0 : 1;
    }
  }

  @Override
  public Differences finish() {
    long held = 0;
    for (RowCursor rows = slice.read(stored, Visibility.LIVE); rows.next(); ) {
      held += rows.version() <= settled ? 1 : 0;
    }
    return new Differences(slice.table().name(), compared, missing, held - matched, different);
  }
}
