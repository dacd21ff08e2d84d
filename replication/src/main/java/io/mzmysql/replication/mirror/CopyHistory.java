package io.mzmysql.replication.mirror;

import org.jspecify.annotations.Nullable;

/**
 * What a table's copies amount to.
 *
 * @param reloads how often a readable table had to be copied again
 * @param rowsCopied the rows that the latest copy has stored
 * @param rowsEstimated MySQL's estimate while that copy runs; then the true count
 */
public record CopyHistory(
    int reloads, @Nullable String lastReloadReason, long rowsCopied, long rowsEstimated) {
  static final CopyHistory NONE = new CopyHistory(0, null, 0, 0);

  public CopyHistory reloaded(String reason) {
    return new CopyHistory(reloads + 1, reason, 0, rowsEstimated);
  }

  public CopyHistory withRows(long copied, long estimated) {
    return new CopyHistory(reloads, lastReloadReason, copied, estimated);
  }
}
