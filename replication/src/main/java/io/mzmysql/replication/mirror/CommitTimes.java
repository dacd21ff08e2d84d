package io.mzmysql.replication.mirror;

import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.TableSchema;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.store.View;
import io.mzmysql.store.Visibility;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When MySQL committed each version. The latest commits are appended to an array that successive
 * states share, and a full array becomes one row of a store table.
 */
public final class CommitTimes {
  static final CommitTimes NONE = new CommitTimes(MirroredTable.NOT_STORED, new byte[0]);

  private static final int FIRST_MICROS = 0;
  private static final int FIRST_VERSION = 1;
  private static final int COMMITS = 2;
  private static final int COMMIT_BYTES = 2 * Long.BYTES;
  private static final int ROW_BYTES = 1024 * COMMIT_BYTES;

  static final TableSchema SCHEMA =
      new TableSchema(
          List.of(
              new StoredColumn(FIRST_MICROS, ColumnKind.LONG),
              new StoredColumn(FIRST_VERSION, ColumnKind.LONG),
              new StoredColumn(COMMITS, ColumnKind.BYTES)),
          List.of(
              new KeyPart(FIRST_MICROS, ValueOrder.SIGNED, false),
              new KeyPart(FIRST_VERSION, ValueOrder.SIGNED, false)),
          List.of());

  /**
   * From this time, in epoch microseconds, MySQL held this version.
   *
   * @param known false if instead MySQL's states are unknown from this time until that version
   */
  public record Commit(long micros, long version, boolean known) {}

  private final long storeId;
  private final ByteBuffer recent;
  private final int length;

  CommitTimes(long storeId, byte[] recent) {
    this(storeId, ByteBuffer.wrap(recent), recent.length);
  }

  private CommitTimes(long storeId, ByteBuffer recent, int length) {
    this.storeId = storeId;
    this.recent = recent;
    this.length = length;
  }

  long storeId() {
    return storeId;
  }

  byte[] recentBytes() {
    byte[] bytes = new byte[length];
    recent.get(0, bytes);
    return bytes;
  }

  /** The time of the last commit; 0 if there is none. */
  public long lastMicros() {
    return length == 0 ? 0 : recent.getLong(length - COMMIT_BYTES);
  }

  /** The last commit at or before a time; null if none is kept. */
  public @Nullable Commit lastAt(long micros, View<MirrorState> view) {
    Predicate<Commit> reached = commit -> commit.micros() <= micros;
    Commit found = last(recent, length, reached);
    if (found != null || storeId == MirroredTable.NOT_STORED) {
      return found;
    }
    KeyRange range = KeyRange.of(new Row(0), null, true, Row.ofLongs(micros), true);
    RowCursor rows = view.table(storeId).rows(range, true, Visibility.LIVE);
    return rows.next() ? last(commits(rows), ROW_BYTES, reached) : null;
  }

  /** The commit of the oldest state that a view still has whole. */
  public @Nullable Commit oldest(View<MirrorState> view) {
    long horizon = Math.max(1, view.horizon());
    Predicate<Commit> reached = commit -> commit.version() <= horizon;
    Commit found = last(recent, length, reached);
    if (found == null && storeId != MirroredTable.NOT_STORED) {
      RowCursor rows = view.table(storeId).rows(KeyRange.ALL);
      while (rows.next() && value(rows, FIRST_VERSION) <= horizon) {
        found = last(commits(rows), ROW_BYTES, reached);
      }
    }
    return found;
  }

  /**
   * Adds a commit in the writer's transaction. A clock that was set back counts as standing still.
   */
  CommitTimes plus(long micros, boolean known, Writer writer) {
    long id = storeId;
    ByteBuffer buffer = recent;
    int at = length;
    if (length == ROW_BYTES) {
      id = store(writer);
      at = 0;
    }
    if (length == buffer.capacity()) {
      buffer = ByteBuffer.allocate(ROW_BYTES).put(0, recent, 0, at);
    }
    long version = writer.version();
    buffer
        .putLong(at, Math.max(micros, lastMicros()))
        .putLong(at + Long.BYTES, known ? version : -version);
    return new CommitTimes(id, buffer, at + COMMIT_BYTES);
  }

  private long store(Writer writer) {
    long id = storeId;
    if (id == MirroredTable.NOT_STORED) {
      id = writer.createTable(SCHEMA, false);
    } else {
      deleteExpired(writer);
    }
    Commit first = commit(recent, 0);
    Row row = Row.ofLongs(first.micros(), first.version(), 0);
    row.setBytes(COMMITS, recentBytes());
    writer.transaction().insert(id, row);
    return id;
  }

  /** A row has expired once the next one begins at or below the horizon. */
  private void deleteExpired(Writer writer) {
    try (View<MirrorState> view = writer.store().pin()) {
      Row previous = null;
      RowCursor rows = view.table(storeId).rows(KeyRange.ALL);
      while (rows.next() && value(rows, FIRST_VERSION) <= view.horizon()) {
        if (previous != null) {
          writer.transaction().delete(storeId, previous);
        }
        previous = Row.ofLongs(value(rows, FIRST_MICROS), value(rows, FIRST_VERSION), 0);
        previous.setNull(COMMITS);
      }
    }
  }

  private static long value(RowCursor rows, int column) {
    return rows.vector(column).getLong(rows.row(column));
  }

  private static ByteBuffer commits(RowCursor rows) {
    return ByteBuffer.wrap(rows.vector(COMMITS).getBytes(rows.row(COMMITS)));
  }

  private static @Nullable Commit last(ByteBuffer commits, int length, Predicate<Commit> test) {
    for (int at = length - COMMIT_BYTES; at >= 0; at -= COMMIT_BYTES) {
      Commit commit = commit(commits, at);
      if (test.test(commit)) {
        return commit;
      }
    }
    return null;
  }

  private static Commit commit(ByteBuffer commits, int at) {
    long version = commits.getLong(at + Long.BYTES);
    return new Commit(commits.getLong(at), Math.abs(version), version > 0);
  }
}
