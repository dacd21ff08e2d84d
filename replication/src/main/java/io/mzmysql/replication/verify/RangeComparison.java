package io.mzmysql.replication.verify;

import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares one key range. While MySQL's rows come in the mirror's order, each is found by a step of
 * a cursor; any other is looked up, so no order is assumed.
 */
final class RangeComparison implements Comparison {
  private final Slice slice;
  private final TableView stored;
  private final long settled;
  private final List<KeyPart> key;
  private final int[] keyColumns;
  private final int[] otherColumns;
  private final Row found;
  private RowCursor cursor;
  private long compared;
  private long matched;
  private long missing;
  private long different;

  /**
   * Starts with no row compared.
   *
   * @param settled the keys that a later version touched are left out
   */
  RangeComparison(Slice slice, TableView stored, long settled) {
    this.slice = slice;
    this.stored = stored;
    this.settled = settled;
    TableLayout layout = slice.table().knownLayout();
    key = layout.schema().key();
    keyColumns = key.stream().mapToInt(KeyPart::column).toArray();
    otherColumns =
        IntStream.range(0, layout.columns().size())
            .filter(column -> Arrays.stream(keyColumns).noneMatch(part -> part == column))
            .toArray();
    found = layout.newRow();
    cursor = slice.read(stored, Visibility.LIVE);
  }

  @Override
  public void add(Row upstream) {
    compared++;
    RowCursor entry =
        cursor.next() && isSame(cursor, upstream, keyColumns) ? cursor : seek(upstream);
    if (entry == null) {
      missing++;
    } else if (entry.version() <= settled) {
      matched++;
      different += isSame(entry, upstream, otherColumns) ? 0 : 1;
    }
  }

  /** Finds a key's row, or else a change to it after the settled version. */
  private @Nullable RowCursor seek(Row upstream) {
    Row wanted = Slice.keyOf(upstream, key);
    cursor = stored.rowsBetween(wanted, new Row(0), Visibility.LIVE);
    // Only history still has the delete if a cleanup has just run.
    for (Visibility visibility : List.of(Visibility.LIVE, Visibility.HISTORY)) {
      RowCursor entries = stored.rows(KeyRange.startingWith(wanted), true, visibility);
      while (entries.next()) {
        if (isSame(entries, upstream, keyColumns)
            && (visibility == Visibility.LIVE || entries.version() > settled)) {
          return entries;
        }
      }
    }
    return null;
  }

  private boolean isSame(RowCursor entry, Row upstream, int[] columns) {
    for (int column : columns) {
      found.set(column, entry.vector(column), entry.row(column));
      if (!found.same(column, upstream, column)) {
        return false;
      }
    }
    return true;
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
