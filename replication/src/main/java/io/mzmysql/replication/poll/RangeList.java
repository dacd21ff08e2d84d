package io.mzmysql.replication.poll;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.mirror.DataBytes;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.RowBytes;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's ranges in its ledger, each under the version that made it and its last key. A range
 * starts where the one before it ends, so a copy can add its spans in any order.
 */
final class RangeList {
  private RangeList() {}

  /** The ranges in order, which cover all keys. */
  static List<Range> read(Ledger ledger, List<KeyPart> key) {
    List<Range> ranges = new ArrayList<>();
    for (RowCursor entries = ledger.entries().rows(KeyRange.ALL); entries.next(); ) {
      ranges.add(decode(Ledger.value(entries)));
    }
    if (ranges.isEmpty()) {
      return List.of(new Range(Slice.OPEN, Slice.OPEN, Checksum.NONE, 0));
    }
    ranges.sort((a, b) -> compare(a.last(), b.last(), key));
    Row after = Slice.OPEN;
    for (int i = 0; i < ranges.size(); i++) {
      Row last = i + 1 == ranges.size() ? Slice.OPEN : ranges.get(i).last();
      ranges.set(i, ranges.get(i).between(after, last));
      after = last;
    }
    return ranges;
  }

  private static int compare(Row a, Row b, List<KeyPart> key) {
    // The open end has no values, and comes last.
    int result = Integer.compare(b.width(), a.width());
    for (int part = 0; result == 0 && part < a.width(); part++) {
      result = key.get(part).compare(a, b, part);
    }
    return result;
  }

  /** Makes the ledger hold these ranges, and leaves alone those that it has. */
  static void write(Ledger ledger, List<Range> ranges, long version) {
    Map<ByteBuffer, Range> missing = new HashMap<>();
    ranges.forEach(range -> missing.put(ByteBuffer.wrap(encode(range)), range));
    for (RowCursor entries = ledger.entries().rows(KeyRange.ALL); entries.next(); ) {
      if (missing.remove(ByteBuffer.wrap(Ledger.value(entries))) == null) {
        ledger.remove(Ledger.number(entries), Ledger.key(entries));
      }
    }
    missing.values().forEach(range -> ledger.add(entry(ledger, range, version)));
  }

  static Row entry(Ledger ledger, Range range, long version) {
    return ledger.entry(version, Tracker.bytesOf(range.last()), encode(range));
  }

  private static byte[] encode(Range range) {
    return DataBytes.of(
        out -> {
          RowBytes.write(range.last(), out);
          out.writeLong(range.checksum().rows());
          out.writeLong(range.checksum().sum());
          out.writeLong(range.weight());
        });
  }

  private static Range decode(byte[] value) {
    return DataBytes.read(
        value,
        in ->
            new Range(
                Slice.OPEN,
                RowBytes.read(in),
                new Checksum(in.readLong(), in.readLong()),
                in.readLong()));
  }
}
