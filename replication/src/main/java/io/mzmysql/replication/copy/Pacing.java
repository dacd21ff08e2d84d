package io.mzmysql.replication.copy;

import io.mzmysql.replication.schema.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Holds back a table that is copied again and again, so that it cannot swamp MySQL. */
final class Pacing {
  private static final long QUIET_MILLIS = 60_000;
  private static final long MAX_PAUSE_MILLIS = 30_000;

  private record Streak(int copies, int failures, long endedAt, long pause) {}

  private final Map<TableName, Streak> streaks = new HashMap<>();

  /** A repeated copy waits in proportion to what the last one cost; a failed one, ever longer. */
  void copyEnded(TableName name, long millis, boolean failed) {
    long now = now();
    Streak last = streaks.get(name);
    boolean continues = last != null && now - millis - last.endedAt() - last.pause() < QUIET_MILLIS;
    int copies = last != null && continues ? last.copies() + 1 : 0;
    int failures = !failed ? 0 : last == null ? 1 : last.failures() + 1;
    long pause = Math.max(millis * Math.min(copies, 4), Workers.pauseMillis(failures));
    streaks.put(name, new Streak(copies, failures, now, Math.min(MAX_PAUSE_MILLIS, pause)));
  }

  long millisUntilDue(TableName name) {
    Streak streak = streaks.get(name);
    return streak == null ? 0 : Math.max(0, streak.endedAt() + streak.pause() - now());
  }

  void forgetAllBut(Predicate<TableName> known) {
    streaks.keySet().removeIf(known.negate());
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
