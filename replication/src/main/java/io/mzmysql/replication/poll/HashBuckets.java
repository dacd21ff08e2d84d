package io.mzmysql.replication.poll;

import io.mzmysql.replication.apply.RowEdits;
import io.mzmysql.replication.copy.TableQueries;
import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tracks a table that cannot be read by key ranges. Its ledger has each row's hash with the row's
 * key, and the first bits of the hash put the row in a bucket. Every statement scans the table.
 */
final class HashBuckets implements Tracker {
  private static final long ROWS_PER_BUCKET = 64;
  private static final int MOST_BITS = 13;
  private static final byte[] NO_VALUE = {};

  /** Bounds the hashes and keys that are in memory at once. */
  private static final long MOST_ROWS_PER_FETCH = Runtime.getRuntime().maxMemory() / 1024;

  private final Writer writer;
  private final MirroredTable table;
  private final Ledger ledger;
  private final TableQueries queries;
  private final String hash;
  private Checksum checksum;

  HashBuckets(Writer writer, MirroredTable table) {
    this.writer = writer;
    this.table = table;
    ledger = new Ledger(writer, table);
    queries = new TableQueries(table.knownLayout());
    hash = Hashes.ofRow(table.knownLayout());
    checksum = heldBuckets(0)[0];
  }

  /** A row's entry in the ledger. */
  static Row entry(Ledger ledger, long hash, Row key) {
    return ledger.entry(hash, Tracker.bytesOf(key), NO_VALUE);
  }

  /** The statement for the checksum of a whole table. */
  static String checksumOf(TableLayout layout) {
    return Hashes.total(Hashes.ofRow(layout), new TableQueries(layout).from(KeySpan.ALL));
  }

  @Override
  public Checksum checksum() {
    return checksum;
  }

  @Override
  public long update(Snapshot snapshot) throws SQLException {
    snapshot.breathe(table.name());
    Checksum found = snapshot.checksum(checksumOf(table.knownLayout()));
    if (found.equals(checksum)) {
      return UNCHANGED;
    }
    RowEdits edits = new RowEdits(writer, table);
    int bits =
        Math.min(
            MOST_BITS, Long.SIZE - Long.numberOfLeadingZeros(checksum.rows() / ROWS_PER_BUCKET));
    if (bits == 0) {
      fetch(snapshot, edits, "", List.of(KeyRange.ALL));
    } else {
      for (List<Integer> batch : changedBuckets(snapshot, bits)) {
        String numbers = batch.stream().map(String::valueOf).collect(Collectors.joining(","));
        String where = " WHERE %s IN (%s)".formatted(bucketOfRow(bits), numbers);
        fetch(snapshot, edits, where, batch.stream().map(each -> hashesOf(each, bits)).toList());
        snapshot.meter().scanned(found.rows());
      }
    }
    return edits.count();
  }

  private void fetch(Snapshot snapshot, RowEdits edits, String where, List<KeyRange> hashes)
      throws SQLException {
    BucketFetch fetch = new BucketFetch(writer, table, edits, hashes);
    snapshot.fetch(table, queries.with(hash).all() + where, edits.next(), fetch);
    checksum = checksum.plus(fetch.finish());
  }

  /** In order, and in batches of a size to fetch at once. */
  private List<List<Integer>> changedBuckets(Snapshot snapshot, int bits) throws SQLException {
    snapshot.breathe(table.name());
    Checksum[] held = heldBuckets(bits);
    Checksum[] found =
        snapshot.checksums(
            Hashes.totals(bucketOfRow(bits), hash, queries.from(KeySpan.ALL)), held.length);
    List<List<Integer>> batches = new ArrayList<>();
    long rows = MOST_ROWS_PER_FETCH;
    for (int bucket = 0; bucket < held.length; bucket++) {
      if (!found[bucket].equals(held[bucket])) {
        if (rows >= MOST_ROWS_PER_FETCH) {
          batches.add(new ArrayList<>());
          rows = 0;
        }
        batches.get(batches.size() - 1).add(bucket);
        rows += held[bucket].rows();
      }
    }
    return batches;
  }

  private Checksum[] heldBuckets(int bits) {
    long[] rows = new long[1 << bits];
    long[] sums = new long[rows.length];
    for (RowCursor entries = ledger.entries().rows(KeyRange.ALL); entries.next(); ) {
      long held = Ledger.number(entries);
      int bucket = (int) (held >>> (Checksum.BITS - bits));
      rows[bucket]++;
      sums[bucket] += held;
    }
    return IntStream.range(0, rows.length)
        .mapToObj(bucket -> new Checksum(rows[bucket], sums[bucket]))
        .toArray(Checksum[]::new);
  }

  private String bucketOfRow(int bits) {
    return "(IFNULL(%s, 0) >> %d)".formatted(hash, Checksum.BITS - bits);
  }

  private static KeyRange hashesOf(long bucket, int bits) {
    int shift = Checksum.BITS - bits;
    return new KeyRange(
        Row.ofLongs(bucket << shift), true, Row.ofLongs((bucket + 1) << shift), false);
  }
}
