package io.mzmysql.replication.poll;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.mirror.DataBytes;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.RowBytes;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The rows that the mirror holds after one key and up to another.
 *
 * @param weight what fetching them costs: one for each row, and for each kilobyte
 */
record Range(Row after, Row last, Checksum checksum, long weight) {
  static final Range EMPTY_TABLE = new Range(Slice.OPEN, Slice.OPEN, Checksum.NONE, 0);

  /** This range and the one that follows it, as one. */
  Range join(Range next) {
    return new Range(after, next.last, checksum.plus(next.checksum), weight + next.weight);
  }

  static Range join(List<Range> adjacent) {
    return adjacent.stream().reduce(Range::join).orElseThrow();
  }

  void addTo(Ledger ledger) {
    byte[] value =
        DataBytes.of(
            out -> {
              RowBytes.write(last, out);
              out.writeLong(checksum.rows());
              out.writeLong(checksum.sum());
              out.writeLong(weight);
            });
    ledger.add(0, Tracker.bytesOf(after), value);
  }

  void removeFrom(Ledger ledger) {
    ledger.remove(0, Tracker.bytesOf(after));
  }

  /** A ledger's ranges in order: each is listed under the last key of the one before. */
  static List<Range> readAll(Ledger ledger) {
    Map<ByteBuffer, byte[]> values = new HashMap<>();
    for (RowCursor entries = ledger.entries().rows(KeyRange.ALL); entries.next(); ) {
      values.put(ByteBuffer.wrap(Ledger.key(entries)), Ledger.value(entries));
    }
    List<Range> ranges = new ArrayList<>();
    Row after = Slice.OPEN;
    while (!values.isEmpty()) {
      Range range =
          read(
              after,
              Objects.requireNonNull(values.remove(ByteBuffer.wrap(Tracker.bytesOf(after)))));
      ranges.add(range);
      after = range.last;
    }
    return ranges.isEmpty() ? List.of(EMPTY_TABLE) : ranges;
  }

  private static Range read(Row after, byte[] value) {
    return DataBytes.read(
        value,
        in ->
            new Range(
                after,
                RowBytes.read(in),
                new Checksum(in.readLong(), in.readLong()),
                in.readLong()));
  }
}
