package io.mzmysql.replication.history;

import io.mzmysql.replication.mirror.CommitTimes;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.Past;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.store.View;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds the version of a point in time among those that a view still holds. */
final class Versions {
  /**
   * How far MySQL's clock may be ahead of ours, for a time that it has just given to be waited for.
   */
  private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

  private static final long PAUSE_NANOS = 5_000_000;
  private static final String OUT_OF_RANGE = "22023";

  private Versions() {}

  /** Pins a state that is late enough to know the point, and whose grants are checked. */
  static View<MirrorState> pinPast(Source source, PointInTime point, Wait wait)
      throws SQLException {
    if (point instanceof PointInTime.Time time
        && !time.instant().isBefore(instant(source.state().times().lastMicros()))) {
      awaitClock(time.instant(), wait);
      return source.pinCaughtUp(wait);
    }
    return source.pin(state -> Set.of(), wait);
  }

  private static void awaitClock(Instant time, Wait wait) throws SQLException {
    if (time.isAfter(Instant.now().plus(CLOCK_SKEW))) {
      throw new SQLDataException(
          "AS OF %s lies in the future. Check the session's time zone.".formatted(time),
          OUT_OF_RANGE);
    }
    while (time.isAfter(Instant.now())) {
      wait.checkCancelled("the clock");
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** The version at which to read the view for a point. */
  static long resolve(PointInTime point, View<MirrorState> view) throws SQLException {
    CommitTimes.Commit oldest = view.state().times().oldest(view);
    long version =
        point instanceof PointInTime.Version given
            ? given.number()
            : atTime(((PointInTime.Time) point).instant(), view);
    if (oldest == null || version < oldest.version()) {
      throw tooOld(point, oldest);
    }
    if (version > view.version()) {
      throw new SQLDataException(
          "Version %d does not exist yet; the latest is %d. For a time, write AS OF TIMESTAMP '...'."
              .formatted(version, view.version()),
          OUT_OF_RANGE);
    }
    for (Past.Lost lost : view.state().past().lost()) {
      if (version > lost.after() && version < lost.before()) {
        throw new SQLDataException(
            "Version %d was not yet on disk when the mirror crashed. The nearest states kept are versions %d and %d."
                .formatted(version, lost.after(), lost.before()),
            OUT_OF_RANGE);
      }
    }
    // MySQL committed nothing between the oldest commit and the horizon.
    return Math.max(version, view.horizon());
  }

  private static long atTime(Instant time, View<MirrorState> view) throws SQLException {
    long micros =
        time.isBefore(Instant.EPOCH)
            ? 0
            : time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    CommitTimes.Commit commit = view.state().times().lastAt(micros, view);
    if (commit != null && !commit.known()) {
      throw new SQLDataException(
          "The mirror does not know MySQL's state at %s: it lost the binlog after %s and copied again from version %d. Ask for a state before or after that."
              .formatted(time, instant(commit.micros() - 1), commit.version()),
          OUT_OF_RANGE);
    }
    return commit == null ? 0 : commit.version();
  }

  private static SQLException tooOld(PointInTime point, CommitTimes.@Nullable Commit oldest) {
    String asked =
        point instanceof PointInTime.Time time
            ? "at " + time.instant()
            : "of version " + ((PointInTime.Version) point).number();
    return new SQLDataException(
        "The state %s is not kept. The oldest state kept is %s. Raise retainHistory to keep more."
            .formatted(
                asked,
                oldest == null
                    ? "still to come"
                    : "version %d, of %s".formatted(oldest.version(), instant(oldest.micros()))),
        OUT_OF_RANGE);
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
