package io.mzmysql.replication.poll;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Says how long to pause between the end of a poll and the next one. Used by one thread. */
public final class Schedule {
  private static final Duration LEAST_TURN = Duration.ofMillis(250);
  private static final int MOST_DOUBLINGS = 20;

  private final Duration interval;

  /** As long as the last poll took. */
  private Duration turn = LEAST_TURN;

  /** How many polls in a row have met DDL, while nobody was waiting for them. */
  private int unsettled;

  public Schedule(Duration interval) {
    this.interval = interval;
  }

  public void onPolled(Duration took, boolean awaited, boolean metDdl) {
    turn = Collections.max(List.of(LEAST_TURN, took));
    unsettled = metDdl && !awaited ? unsettled + 1 : 0;
  }

  /** Copies store nothing during a poll, so while they read they get a turn, whoever is waiting. */
  public Duration pause(boolean awaited, boolean copiesNeedPoll, boolean copiesRead) {
    Duration pause = awaited ? Duration.ZERO : copiesNeedPoll ? pauseForCopies() : interval;
    return copiesRead ? Collections.max(List.of(turn, pause)) : pause;
  }

  /** Each poll for a copy may find another table to copy, so under much DDL they slow down. */
  private Duration pauseForCopies() {
    if (unsettled < 2) {
      return Duration.ZERO;
    }
    Duration doubled = turn.multipliedBy(1L << Math.min(MOST_DOUBLINGS, unsettled - 2));
    return Collections.min(List.of(interval, doubled));
  }
}
