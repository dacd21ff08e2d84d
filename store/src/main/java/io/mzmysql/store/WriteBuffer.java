package io.mzmysql.store;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a table's writes go. A flush replaces its log, and older views keep the old one. */
final class WriteBuffer {
  /** What all buffers of a store hold. */
  record Usage(AtomicLong rows, AtomicLong bytes) {
    Usage() {
      this(new AtomicLong(), new AtomicLong());
    }
  }

  private static final int MOST_SPARE_ROOM = 6;

  private static final int MOST_UNCOUNTED_BYTES = 4096;

  private final Usage usage;

  // Guarded by this.
  private EntryLog log;
  private long countedRows;
  private long countedBytes;
  private @Nullable EntryLog spare;

  WriteBuffer(Shape shape, Usage usage) {
    this.usage = usage;
    log = new EntryLog(shape);
  }

  synchronized EntryLog log() {
    return log;
  }

  synchronized void append(Row row, long version, long mark) {
    log.append(row, version, mark);
    if (log.bytes() - countedBytes > MOST_UNCOUNTED_BYTES) {
      count();
    }
  }

  /** Brings the store's usage up to date. Doing so for each row would slow the writer. */
  synchronized void count() {
    usage.rows().addAndGet(log.size() - countedRows);
    usage.bytes().addAndGet(log.bytes() - countedBytes);
    countedRows = log.size();
    countedBytes = log.bytes();
  }

  /**
   * Starts a new log without the entries that were flushed. While the writer keeps on through
   * flushes, two logs take turns, since growing a new one each time would cost it a third of its
   * speed.
   */
  synchronized void dropFirst(int count, Predicate<EntryLog> isUnread) {
    EntryLog full = log;
    boolean busy = full.size() > count;
    log =
        busy
                && spare != null
                && spare.heapBytes() <= MOST_SPARE_ROOM * full.bytes()
                && isUnread.test(spare)
            ? full.copyFrom(count, spare)
            : full.copyFrom(count);
    spare = busy ? full : null;
    count();
  }

  /** Removes and returns the open transaction's entries from a mark on. */
  synchronized Entries takeFrom(long version, long mark) {
    int start = log.countBelow(version, mark);
    EntryLog taken = log.copyFrom(start);
    log.truncate(start);
    count();
    return taken.first(taken.size());
  }

  /** Stops counting the entries of a table that is gone. */
  synchronized void abandon() {
    dropFirst(log.size(), spent -> false);
  }
}
