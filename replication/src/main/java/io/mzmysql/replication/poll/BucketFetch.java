package io.mzmysql.replication.poll;

import io.mzmysql.replication.apply.RowEdits;
import io.mzmysql.replication.compare.RangeComparison;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.mirror.DataBytes;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.RowBytes;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Fetches some buckets: adds the rows whose hashes are new, and deletes those that did not come.
 */
final class BucketFetch implements Snapshot.RowReceiver {
  private final Writer writer;
  private final MirroredTable table;
  private final RowEdits edits;
  private final List<KeyRange> buckets;
  private final Ledger ledger;
  private final TableView entries;
  private final RangeComparison before;
  private final List<KeyPart> key;

  /** The ledger's hashes in these buckets, in order, and which of them MySQL still has. */
  private final long[] held;

  private final BitSet kept = new BitSet();
  private final boolean mayReplace;
  private long addedRows;
  private long addedSum;

  BucketFetch(Writer writer, MirroredTable table, RowEdits edits, List<KeyRange> buckets) {
    this.writer = writer;
    this.table = table;
    this.edits = edits;
    this.buckets = buckets;
    ledger = new Ledger(writer, table);
    entries = ledger.entries();
    before = storedRows();
    key = table.knownLayout().schema().key();
    mayReplace = !table.knownLayout().isMultiset() && entries.rows(KeyRange.ALL).next();
    LongStream.Builder hashes = LongStream.builder();
    for (KeyRange bucket : buckets) {
      for (RowCursor entry = entries.rows(bucket); entry.next(); ) {
        hashes.add(Ledger.number(entry));
      }
    }
    held = hashes.build().toArray();
  }

  @Override
  public void accept(Digest digest) {
    long hash = digest.hash();
    int twin = kept.nextClearBit(firstAtOrAbove(hash));
    if (twin < held.length && held[twin] == hash) {
      kept.set(twin);
      return;
    }
    Row row = edits.next();
    edits.put(mayReplace ? before.find(row, Visibility.LIVE, 0) : null);
    ledger.add(HashBuckets.entry(ledger, hash, Slice.keyOf(row, key)));
    addedRows++;
    addedSum += hash;
  }

  /** Returns what the table's checksum has gained. */
  Checksum finish() {
    List<byte[]> gone = new ArrayList<>();
    int position = 0;
    for (KeyRange bucket : buckets) {
      for (RowCursor entry = entries.rows(bucket); entry.next(); position++) {
        if (!kept.get(position)) {
          byte[] rowKey = Ledger.key(entry);
          gone.add(rowKey);
          ledger.remove(held[position], rowKey);
          addedRows--;
          addedSum -= held[position];
        }
      }
    }
    // In the order of the hashes, each row would cost the reading of a block.
    gone.sort(Arrays::compareUnsigned);
    RangeComparison now = storedRows();
    Row row = table.knownLayout().newRow();
    gone.forEach(rowKey -> delete(rowKey, row, now));
    return new Checksum(addedRows, addedSum);
  }

  private void delete(byte[] storedKey, Row row, RangeComparison now) {
    Row values = DataBytes.read(storedKey, RowBytes::read);
    for (int part = 0; part < key.size(); part++) {
      row.set(key.get(part).column(), values, part);
    }
    RowCursor stored = now.find(row, Visibility.LIVE, 0);
    // A row of this version has already replaced the one that is gone.
    if (stored != null && stored.version() != writer.version()) {
      edits.delete(stored);
    }
  }

  private RangeComparison storedRows() {
    return new RangeComparison(Slice.whole(table), writer.transaction().table(table.storeId()));
  }

  private int firstAtOrAbove(long hash) {
    int low = 0;
    int high = held.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (held[middle] < hash) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
