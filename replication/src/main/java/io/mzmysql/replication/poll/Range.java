package io.mzmysql.replication.poll;

import io.mzmysql.store.Row;
import java.util.List;

/**
 * The rows that the mirror holds after one key and up to another.
 *
 * @param weight what fetching them costs: one for each row, and for each kilobyte
 */
record Range(Row after, Row last, Checksum checksum, long weight) {
  private static final long SMALL_WEIGHT = 256;

  /** A large table gets larger ranges, so that the list of them stays small. */
  private static final long RANGES = 4096;

  /** Whether so much may be one range of a table. */
  static boolean hasRoom(long rows, long weight, long tableRows) {
    return weight <= SMALL_WEIGHT || rows <= tableRows / RANGES;
  }

  /** This range and the one that follows it, as one. */
  Range join(Range next) {
    return new Range(after, next.last, checksum.plus(next.checksum), weight + next.weight);
  }

  static Range join(List<Range> adjacent) {
    return adjacent.stream().reduce(Range::join).orElseThrow();
  }

  /** The same rows, within other bounds. */
  Range between(Row newAfter, Row newLast) {
    return new Range(newAfter, newLast, checksum, weight);
  }
}
