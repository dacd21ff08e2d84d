package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.store.Row;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the current rows of a system-versioned table. MariaDB logs the old rows too: a DELETE is an
 * update of the row's end, and an UPDATE also inserts the old row.
 *
 * @param end the position of the column that holds a row's end
 */
record CurrentRows(int end) {
  /** The last TIMESTAMP before MariaDB 11.5, and from then on. */
  private static final long NEVER = DateTimes.ofEpochSecond(Integer.MAX_VALUE, 999_999);

  private static final long NEVER_UNSIGNED = DateTimes.ofEpochSecond(0xFFFF_FFFFL, 999_999);

  /** Null if the table is not system-versioned. */
  static @Nullable CurrentRows of(TableLayout layout) {
    MirroredColumn end =
        layout.definition().rowEnd().map(column -> layout.column(column.name())).orElse(null);
    return end == null || end.asText() ? null : new CurrentRows(end.position());
  }

  /** Makes a logged change one of the current rows, and says whether anything is left of it. */
  boolean narrow(Change change) {
    change.hasBefore = change.hasBefore && isCurrent(change.before, change.notBefore);
    change.hasAfter = change.hasAfter && isCurrent(change.after, change.notAfter);
    return change.hasBefore || change.hasAfter;
  }

  /** Only the after-image of an update that keeps the row's end can leave it out. */
  private boolean isCurrent(Row row, BitSet absent) {
    return absent.get(end) || row.getLong(end) == NEVER || row.getLong(end) == NEVER_UNSIGNED;
  }
}
