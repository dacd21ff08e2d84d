package io.mzmysql.replication.mirror;

import java.util.List;

/**
 * How far a table's copy has come.
 *
 * @param attempt stands for this try, in this process; work for an earlier one is thrown away
 * @param snapshot whether it has to be one snapshot at a proved position, which cannot resume
 * @param version the store version of the copied rows
 * @param remaining the key ranges that are still to be read
 * @param spoolId the store table in which a snapshot's later changes wait
 */
public record CopyProgress(
    Object attempt, boolean snapshot, long version, List<KeySpan> remaining, long spoolId) {
  public CopyProgress {
    remaining = List.copyOf(remaining);
  }

  /** A new attempt that has not begun. */
  public static CopyProgress waiting(boolean snapshot) {
    return new CopyProgress(new Object(), snapshot, 0, List.of(), MirroredTable.NOT_STORED);
  }

  public CopyProgress inRanges(long storeVersion, List<KeySpan> spans) {
    return new CopyProgress(attempt, false, storeVersion, spans, MirroredTable.NOT_STORED);
  }

  public CopyProgress inSnapshot(long storeVersion, long spool) {
    return new CopyProgress(attempt, true, storeVersion, List.of(), spool);
  }
}
