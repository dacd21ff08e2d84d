package io.mzmysql.replication.poll;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.Row;
import java.util.ArrayList;
import java.util.List;

/** Cuts rows that come in the order of their key into ranges. */
final class Cutter {
  private static final int BYTES_PER_WEIGHT = 1024;

  private final List<KeyPart> key;
  private final long tableRows;
  private final List<Range> pieces = new ArrayList<>();
  private Row after;
  private long rows;
  private long sum;
  private long bytes;

  Cutter(List<KeyPart> key, Row after, long tableRows) {
    this.key = key;
    this.after = after;
    this.tableRows = tableRows;
  }

  void add(Row row, Digest digest) {
    rows++;
    sum += digest.hash();
    bytes += digest.bytes();
    if (!Range.hasRoom(rows + 1, weight() + 1, tableRows)) {
      cutAt(Slice.keyOf(row, key).copy());
    }
  }

  /** The pieces, of which the last reaches up to a key that no row has passed. */
  List<Range> finish(Row last) {
    if (rows == 0 && !pieces.isEmpty()) {
      // The last row may have had that key, which must not bound two pieces.
      Range cut = pieces.remove(pieces.size() - 1);
      pieces.add(cut.between(cut.after(), last));
    } else {
      cutAt(last);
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
}
