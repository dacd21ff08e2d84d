package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import org.jspecify.annotations.Nullable;

/** Writes whole rows to one stored table, for changes that were found by comparing. */
public final class RowEdits {
  private final TableWriter table;
  private final Change change;
  private long count;

  public RowEdits(Writer writer, MirroredTable target) {
    TableLayout layout = target.knownLayout();
    table = new TableWriter(writer, target.storeId(), layout);
    change = new Change(layout.newRow(), layout.newRow());
  }

  /** Where the caller puts the values of a row that it is about to add. */
  public Row next() {
    return change.after;
  }

  /** Adds {@link #next}, in place of the stored row with its key if there is one. */
  public void put(@Nullable RowCursor replaced) {
    if (replaced == null) {
      change.hasBefore = false;
      change.hasAfter = true;
      table.apply(change);
      count++;
    } else {
      write(replaced, true);
    }
  }

  public void delete(RowCursor stored) {
    write(stored, false);
  }

  private void write(RowCursor stored, boolean replaces) {
    stored.read(change.before);
    change.hasBefore = true;
    change.hasAfter = replaces;
    table.write(change);
    count++;
  }

  /** The rows that were added, replaced or deleted. */
  public long count() {
    return count;
  }
}
