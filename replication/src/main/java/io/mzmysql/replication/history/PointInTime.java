package io.mzmysql.replication.history;

import java.time.Instant;

/** Names a state of a mirror. */
public sealed interface PointInTime {
  /** The state that a {@code _version} stands for. */
  record Version(long number) implements PointInTime {}

  /** The state that MySQL's commits up to a time had made, by MySQL's clock. */
  record Time(Instant instant) implements PointInTime {}
}
