package io.mzmysql.replication.poll;

import io.mzmysql.replication.apply.RowEdits;
import io.mzmysql.replication.compare.RangeComparison;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Fetches one key range: writes how the mirror's rows differ, and cuts the range anew. */
final class RangeFetch implements Snapshot.RowReceiver {
  private final Slice slice;
  private final TableView stored;
  private final RowEdits edits;
  private final RangeComparison comparison;
  private final List<KeyPart> key;
  private final long held;
  private final Cutter cutter;

  /** The stored keys that MySQL still has. There are no more than the range held before. */
  private final Set<ByteBuffer> kept = new HashSet<>();

  RangeFetch(Slice slice, TableView stored, RowEdits edits, long held, long tableRows) {
    this.slice = slice;
    this.stored = stored;
    this.edits = edits;
    this.held = held;
    comparison = new RangeComparison(slice, stored);
    key = stored.schema().key();
    cutter = new Cutter(key, slice.after(), tableRows);
  }

  @Override
  public void accept(Digest digest) {
    Row row = edits.next();
    RowCursor entry = kept.size() == held ? null : comparison.pair(row);
    if (entry != null) {
      kept.add(identity(row));
    }
    if (entry == null || !comparison.agrees(entry, row)) {
      edits.put(entry);
    }
    cutter.add(row, digest);
  }

  /** Deletes the rows that did not come, and returns the pieces that now make up the range. */
  List<Range> finish() {
    if (kept.size() < held) {
      Row row = slice.table().knownLayout().newRow();
      for (RowCursor entries = slice.read(stored, Visibility.LIVE); entries.next(); ) {
        entries.read(row);
        if (!kept.contains(identity(row))) {
          edits.delete(entries);
        }
      }
    }
    return cutter.finish(slice.last());
  }

  private ByteBuffer identity(Row row) {
    return ByteBuffer.wrap(Tracker.bytesOf(Slice.keyOf(row, key)));
  }
}
