package io.mzmysql.replication.source;

import io.mzmysql.replication.position.Position;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides what follows each failure. Used by one thread at a time. */
final class Recovery {
  /** The answer to one failure. */
  record Plan(Fault fault, Duration pause, boolean givesUp) {
    String hint() {
      return givesUp
          ? "maxWaitTimeWhenMysqlUnavailable is negative, so only a new connection tries again."
          : fault.hint;
    }
  }

  static final Duration FOR_EVER = Duration.ofDays(365_000);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration MAX_PAUSE = Duration.ofSeconds(15);
  private static final Duration MAX_PAUSE_BEFORE_COPY = Duration.ofMinutes(5);

  /** Failures further apart than this are unrelated. */
  private static final Duration MEMORY = Duration.ofMinutes(10);

  private static final int ATTEMPTS_AT_AN_EVENT = 3;

  private final Duration retryInterval;
  private final Map<Fault, Integer> repeats = new EnumMap<>(Fault.class);
  private long lastFailureNanos = System.nanoTime();
  private @Nullable Position stuckAt;
  private @Nullable String startOverReason;
  private @Nullable Fault storeRepair;

  Recovery(Duration retryInterval) {
    this.retryInterval = retryInterval;
  }

  Plan plan(SQLException cause, @Nullable Position position) {
    Fault fault = Fault.of(cause);
    if (fault == Fault.STREAM && !Objects.equals(position, stuckAt)) {
      stuckAt = position;
      repeats.remove(fault);
    }
    int count = count(fault);
    if (fault == Fault.STREAM && count >= ATTEMPTS_AT_AN_EVENT) {
      repeats.remove(fault);
      fault = Fault.BROKEN_HISTORY;
      count = count(fault);
    }
    if (fault == Fault.BROKEN_HISTORY) {
      startOverReason = String.valueOf(cause.getMessage());
    } else if (fault.isOfStore()) {
      storeRepair = fault;
    }
    return switch (fault) {
      case BROKEN_HISTORY, DAMAGED ->
          new Plan(fault, backOff(count - 1, MAX_PAUSE_BEFORE_COPY), false);
      case LOST, REPLICA_BEHIND -> retry(fault, retryInterval);
      case STREAM, REFUSED, DISK, SETUP, PAUSED -> retry(fault, backOff(count, MAX_PAUSE));
    };
  }

  /** Why the next link must copy everything again; null if it need not. */
  @Nullable String startOverReason() {
    return startOverReason;
  }

  void attached() {
    startOverReason = null;
  }

  /** The fault for which the store must be opened again; null if it need not. */
  @Nullable Fault storeRepair() {
    return storeRepair;
  }

  void storeRepaired() {
    storeRepair = null;
  }

  private int count(Fault fault) {
    long now = System.nanoTime();
    if (now - lastFailureNanos > MEMORY.toNanos()) {
      repeats.clear();
    }
    lastFailureNanos = now;
    return repeats.merge(fault, 1, Integer::sum);
  }

  private Plan retry(Fault fault, Duration pause) {
    return retryInterval.isNegative()
        ? new Plan(fault, FOR_EVER, true)
        : new Plan(fault, pause, false);
  }

  /** Nothing at step 0, then a second, doubling. */
  private static Duration backOff(int step, Duration limit) {
    Duration pause = FIRST_PAUSE.multipliedBy((1L << Math.min(step, 20)) / 2);
    return pause.compareTo(limit) < 0 ? pause : limit;
  }
}
