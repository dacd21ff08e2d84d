package io.mzmysql.replication.source;

import java.sql.SQLException;
import java.time.Duration;

/**
 * Why the source is not following MySQL.
 *
 * @param sinceNanos when it last followed MySQL, or had reason to think that it could
 * @param failedNanos when the latest attempt failed
 * @param refused whether MySQL's last word on the account was a refusal
 */
record Outage(
    SQLException cause, Recovery.Plan plan, long sinceNanos, long failedNanos, boolean refused) {
  static Outage paused(boolean refused) {
    long now = System.nanoTime();
    var plan = new Recovery.Plan(Fault.PAUSED, Recovery.FOR_EVER, false);
    return new Outage(SourceErrors.paused(), plan, now, now, refused);
  }

  boolean isPause() {
    return plan.fault() == Fault.PAUSED;
  }

  boolean isOlderThan(Duration age) {
    return System.nanoTime() - sinceNanos >= age.toNanos();
  }

  /** Whether the source has stopped trying. */
  boolean isFinal() {
    return plan.givesUp() || isPause();
  }

  boolean needsMending() {
    return plan.fault() == Fault.REFUSED
        || plan.fault() == Fault.SETUP
        || plan.fault() == Fault.DISK;
  }

  boolean leavesStateReadable() {
    return !refused && !plan.fault().isOfStore();
  }
}
