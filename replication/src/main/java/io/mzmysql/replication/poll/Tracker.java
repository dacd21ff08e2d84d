package io.mzmysql.replication.poll;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.mirror.DataBytes;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.RowBytes;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.Row;
import java.sql.SQLException;

/**
 * Finds and fetches one table's changes, and keeps its ledger. It writes to the open store
 * transaction, and is of no further use if that is rolled back.
 */
sealed interface Tracker permits KeyRanges, HashBuckets {
  /** What {@link #update} returns if every checksum was as expected. */
  long UNCHANGED = -1;

  static Tracker of(Writer writer, MirroredTable table) {
    return Slice.canCut(table.knownLayout())
        ? new KeyRanges(writer, table)
        : new HashBuckets(writer, table);
  }

  /** That of the rows which the mirror holds. */
  Checksum checksum();

  /** Brings the table to the snapshot. Returns how many rows changed, or {@link #UNCHANGED}. */
  long update(Snapshot snapshot) throws SQLException;

  /** The stored form of a key. */
  static byte[] bytesOf(Row key) {
    return DataBytes.of(out -> RowBytes.write(key, out));
  }
}
