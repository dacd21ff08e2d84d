package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.TableQueries;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.store.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One consistent read. MySQL holds DDL back from each table that a transaction has opened, and
 * whatever queues behind that DDL; so this lets go of a table as soon as it can, by a savepoint.
 */
final class Snapshot {
  private static final long LONGEST_HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final Codec NUMBER = Codec.of(MySqlType.BIGINT);

  /** Throws if DDL has changed a table since the snapshot was opened. */
  interface Guard {
    void check(TableName table) throws SQLException;
  }

  /** Takes the row that was just read, with its hash and its size. */
  interface RowReceiver {
    void accept(Digest digest);
  }

  private final Connection connection;
  private final Meter meter;
  private final Guard guard;
  private final Set<TableName> held = new HashSet<>();
  private final Row numbers = new Row(1);
  private @Nullable TableName pinned;
  private @Nullable TableName checked;
  private long releasedNanos = System.nanoTime();

  /** Until {@link #open}, each statement reads on its own. */
  Snapshot(Connection connection, Meter meter, Guard guard) {
    this.connection = connection;
    this.meter = meter;
    this.guard = guard;
  }

  /** Comes before {@link #open}, and keeps DDL from an InnoDB table until {@link #close}. */
  void pin(TableName table) throws SQLException {
    if (pinned == null) {
      meter.settle();
      Queries.execute(connection, "START TRANSACTION READ ONLY");
      pinned = table;
    }
    TableQueries.lock(connection, table);
  }

  void open() throws SQLException {
    meter.settle();
    // Where a transaction has begun, the first row that it looks for makes the snapshot.
    Queries.execute(
        connection,
        pinned == null
            ? "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY"
            : "SELECT 1 FROM " + pinned.sql() + " LIMIT 1");
    Queries.execute(connection, "SAVEPOINT unlocked");
  }

  /** Keeps DDL from a table until it and all others that are held have been read. */
  void hold(TableName table) throws SQLException {
    TableQueries.lock(connection, table);
    held.add(table);
  }

  void finish(TableName table) throws SQLException {
    held.remove(table);
    if (held.isEmpty()) {
      release();
    }
  }

  /** On a commit, MariaDB would log the savepoint as a transaction, with a GTID of its own. */
  void close() throws SQLException {
    Queries.execute(connection, "ROLLBACK");
  }

  Meter meter() {
    return meter;
  }

  /** Lets go of all tables, and runs any statement. */
  TextRows rows(String sql) throws SQLException {
    release();
    return new TextRows(connection, sql);
  }

  /** Runs a statement that gives one checksum. */
  Checksum checksum(String sql) throws SQLException {
    Checksum checksum = Checksum.NONE;
    for (TextRows rows = new TextRows(connection, sql); rows.next(); ) {
      checksum = readChecksum(rows);
    }
    return checksum;
  }

  /** Runs a statement that gives numbered checksums. A number that is absent has no rows. */
  Checksum[] checksums(String sql, int count) throws SQLException {
    Checksum[] checksums = new Checksum[count];
    Arrays.fill(checksums, Checksum.NONE);
    for (TextRows rows = new TextRows(connection, sql); rows.next(); ) {
      int number = (int) readNumber(rows);
      checksums[number] = readChecksum(rows);
    }
    return checksums;
  }

  /** Comes before each of a table's statements: lets waiting DDL pass, and pays for the last. */
  void breathe(TableName table) throws SQLException {
    if (held.isEmpty()
        && (meter.owesAPause() || System.nanoTime() - releasedNanos > LONGEST_HOLD_NANOS)) {
      release();
      meter.settle();
      // A table that was swapped meanwhile would give its sums under this name with no error.
      check(table);
    }
    meter.settle();
  }

  /** Runs a statement that gives rows, each followed by its hash, and puts each in {@code row}. */
  void fetch(MirroredTable table, String sql, Row row, RowReceiver receiver) throws SQLException {
    breathe(table.name());
    check(table.name());
    MirroredColumn[] columns = table.knownLayout().columns().toArray(MirroredColumn[]::new);
    Digest digest = new Digest(table.knownLayout());
    for (TextRows rows = new TextRows(connection, sql); rows.next(); ) {
      rows.readRow(columns, row);
      digest.read(row, rows);
      receiver.accept(digest);
      meter.fetched(digest);
    }
  }

  private void check(TableName table) throws SQLException {
    if (!table.equals(checked)) {
      TableQueries.lock(connection, table);
      guard.check(table);
      checked = table;
    }
  }

  private void release() throws SQLException {
    Queries.execute(connection, "ROLLBACK TO SAVEPOINT unlocked");
    checked = null;
    releasedNanos = System.nanoTime();
  }

  private Checksum readChecksum(TextRows rows) {
    Checksum checksum = new Checksum(readNumber(rows), readNumber(rows));
    meter.scanned(checksum.rows());
    return checksum;
  }

  private long readNumber(TextRows rows) {
    rows.readValue(NUMBER, numbers, 0);
    return numbers.getLong(0);
  }
}
