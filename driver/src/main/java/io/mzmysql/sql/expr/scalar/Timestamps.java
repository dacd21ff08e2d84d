package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.time.DateTimes;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Shows a stored TIMESTAMP, which is in UTC, in a session's zone. */
public final class Timestamps {
  private Timestamps() {}

  /** NULL and the zero value stay as they are. */
  public static @Nullable Object toLocal(@Nullable Object stored, ZoneRules zone) {
    if (!(stored instanceof Long utc) || utc == DateTimes.ZERO || zone.equals(Zones.UTC)) {
      return stored;
    }
    return Zones.toLocal(Zones.toInstant(utc, ZoneOffset.UTC), zone);
  }
}
