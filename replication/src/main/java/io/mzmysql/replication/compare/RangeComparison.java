package io.mzmysql.replication.compare;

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
 * Pairs MySQL's rows of one key range with the mirror's. While they come in the mirror's order,
 * each is found by a step of a cursor; any other is looked up, so no order is assumed.
 */
public final class RangeComparison {
  private final TableView stored;
  private final List<KeyPart> key;
  private final int[] keyColumns;
  private final int[] otherColumns;
  private final Row found;
  private RowCursor cursor;

  public RangeComparison(Slice slice, TableView stored) {
    this.stored = stored;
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

  /** The mirror's row under the key of MySQL's next one, good until the next call; or null. */
  public @Nullable RowCursor pair(Row upstream) {
    if (cursor.next() && isSame(cursor, upstream, keyColumns)) {
      return cursor;
    }
    cursor = stored.rowsBetween(Slice.keyOf(upstream, key), Slice.OPEN, Visibility.LIVE);
    return find(upstream, Visibility.LIVE, 0);
  }

  /** An entry under a row's key that is later than a version; or null. */
  public @Nullable RowCursor find(Row row, Visibility visibility, long afterVersion) {
    RowCursor entries = stored.rows(KeyRange.startingWith(Slice.keyOf(row, key)), true, visibility);
    while (entries.next()) {
      if (isSame(entries, row, keyColumns) && entries.version() > afterVersion) {
        return entries;
      }
    }
    return null;
  }

  /** Whether a pair has the same values. */
  public boolean agrees(RowCursor entry, Row upstream) {
    return isSame(entry, upstream, otherColumns);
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
}
