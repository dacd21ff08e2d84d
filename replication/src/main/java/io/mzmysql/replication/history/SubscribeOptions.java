package io.mzmysql.replication.history;

import org.jspecify.annotations.Nullable;

/**
 * The clauses of {@code SUBSCRIBE}.
 *
 * @param snapshot whether the rows of the first state come before the changes
 * @param progress whether to report that a version is complete
 * @param asOf the first state; null for the present one
 * @param upTo the first version that is left out; null for no end
 */
public record SubscribeOptions(
    boolean snapshot, boolean progress, @Nullable PointInTime asOf, @Nullable Long upTo) {
  /** The present rows, then all changes, with no end. */
  public static final SubscribeOptions DEFAULT = new SubscribeOptions(true, false, null, null);

  public SubscribeOptions withSnapshot(boolean wanted) {
    return new SubscribeOptions(wanted, progress, asOf, upTo);
  }

  public SubscribeOptions withProgress(boolean wanted) {
    return new SubscribeOptions(snapshot, wanted, asOf, upTo);
  }

  public SubscribeOptions withAsOf(PointInTime first) {
    return new SubscribeOptions(snapshot, progress, first, upTo);
  }

  public SubscribeOptions withUpTo(long version) {
    return new SubscribeOptions(snapshot, progress, asOf, version);
  }
}
