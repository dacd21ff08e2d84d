package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.RateLimit;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;

/**
 * Counts what polls read, and holds them to the rate limit. Only the counts are safe for any
 * thread.
 */
final class Meter {
  private final RateLimit rate;
  private final BooleanSupplier stopped;
  private long owed;
  private final LongAdder fetchedRows = new LongAdder();
  private final LongAdder fetchedBytes = new LongAdder();

  Meter(RateLimit rate, BooleanSupplier stopped) {
    this.rate = rate;
    this.stopped = stopped;
  }

  /** How many rows half a second is worth, if that is fewer than {@code most}. */
  long portion(long most) {
    return Math.min(most, 5 * Math.min(most, rate.step()));
  }

  /** Counts rows that the server has only hashed. They are paid for later, under no lock. */
  void scanned(long rows) {
    owed += rows;
  }

  /** Counts a row of a copy, which does its own paying. */
  void count(Digest row) {
    fetchedRows.increment();
    fetchedBytes.add(row.bytes());
  }

  /** Counts a row of a poll, and pauses if the limit asks for it. */
  void fetched(Digest row) {
    count(row);
    if (++owed >= rate.step()) {
      settle();
    }
  }

  boolean owesAPause() {
    return owed >= rate.step();
  }

  /** Waits out the time that the rows read so far are worth. */
  void settle() {
    while (owed > 0) {
      long rows = Math.min(owed, rate.step());
      try {
        rate.pay(rows);
      } catch (InterruptedException e) {
        throw new CancellationException("A poll was interrupted");
      }
      owed -= rows;
      if (stopped.getAsBoolean()) {
        throw new CancellationException("The mirror no longer polls this server");
      }
    }
  }

  long fetchedRows() {
    return fetchedRows.sum();
  }

  long fetchedBytes() {
    return fetchedBytes.sum();
  }
}
