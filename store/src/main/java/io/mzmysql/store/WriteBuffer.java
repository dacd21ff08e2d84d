package io.mzmysql.store;

import java.util.concurrent.atomic.AtomicLong;

/** Where a table's writes go. A flush replaces its log, and older views keep the old one. */
final class WriteBuffer {
  /** What all buffers of a store hold. */
  record Usage(AtomicLong rows, AtomicLong bytes) {
    Usage() {
      this(new AtomicLong(), new AtomicLong());
    }
  }

  private final Usage usage;

  // Guarded by this.
  private EntryLog log;

  WriteBuffer(Shape shape, Usage usage) {
    this.usage = usage;
    log = new EntryLog(shape);
  }

  synchronized EntryLog log() {
    return log;
  }

  synchronized void append(Row row, long version, long mark) {
    usage.bytes().addAndGet(log.append(row, version, mark));
    usage.rows().incrementAndGet();
  }

  /** Starts a new log without the entries that were flushed. */
  synchronized void dropFirst(int count) {
    count(-1);
    EntryLog full = log;
    log = full.copyFrom(count);
    if (log.size() > 0) {
      // The writer kept on through the flush, so it will likely fill as much again.
      log.reserveLike(full);
    }
    count(1);
  }

  /** Removes and returns the open transaction's entries from a mark on. */
  synchronized Entries takeFrom(long version, long mark) {
    int start = log.countBelow(version, mark);
    EntryLog taken = log.copyFrom(start);
    count(-1);
    log.truncate(start);
    count(1);
    return taken.first(taken.size());
  }

  /** Stops counting the entries of a table that is gone. */
  synchronized void abandon() {
    dropFirst(log.size());
  }

  private void count(int sign) {
    usage.rows().addAndGet((long) sign * log.size());
    usage.bytes().addAndGet(sign * log.bytes());
  }
}
