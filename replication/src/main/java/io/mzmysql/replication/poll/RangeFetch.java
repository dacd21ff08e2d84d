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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Fetches one key range: writes how the mirror's rows differ, and cuts the range anew. */
final class RangeFetch implements Snapshot.RowReceiver {
  private static final int BYTES_PER_WEIGHT = 1024;

  private final Slice slice;
  private final TableView stored;
  private final RowEdits edits;
  private final RangeComparison comparison;
  private final List<KeyPart> key;
  private final long held;
  private final long targetWeight;

  /** The stored keys that MySQL still has. There are no more than the range held before. */
  private final Set<ByteBuffer> kept = new HashSet<>();

  private final List<Range> pieces = new ArrayList<>();
  private Row after;
  private long rows;
  private long sum;
  private long bytes;

  RangeFetch(Slice slice, TableView stored, RowEdits edits, long held, long targetWeight) {
    this.slice = slice;
    this.stored = stored;
    this.edits = edits;
    this.held = held;
    this.targetWeight = targetWeight;
    comparison = new RangeComparison(slice, stored);
    key = stored.schema().key();
    after = slice.after();
  }

  @Override
  public void accept(long hash, long size) {
    Row row = edits.next();
    RowCursor entry = kept.size() == held ? null : comparison.pair(row);
    if (entry != null) {
      kept.add(identity(row));
    }
    if (entry == null || !comparison.agrees(entry, row)) {
      edits.put(entry);
    }
    rows++;
    sum += hash;
    bytes += size;
    if (weight() >= targetWeight) {
      cutAt(Slice.keyOf(row, key).copy());
    }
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
    if (rows == 0 && !pieces.isEmpty()) {
      // The last row may have been the range's last key, which must not bound two pieces.
      Range cut = pieces.remove(pieces.size() - 1);
      pieces.add(new Range(cut.after(), slice.last(), cut.checksum(), cut.weight()));
    } else {
      cutAt(slice.last());
    }
    return pieces;
  }

  private void cutAt(Row last) {
    pieces.add(new Range(after, last, new Checksum(rows, sum), weight()));
    after = last;
    rows = 0;
    sum = 0;
    bytes = 0;
  }

  private long weight() {
    return rows + bytes / BYTES_PER_WEIGHT;
  }

  private ByteBuffer identity(Row row) {
    return ByteBuffer.wrap(Tracker.bytesOf(Slice.keyOf(row, key)));
  }
}
