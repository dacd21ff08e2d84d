package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.time.DateTimes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by MySQL's names, and conversion to and from their local time. */
public final class Zones {
  public static final ZoneRules UTC = ZoneOffset.UTC.getRules();

  private static final Pattern OFFSET = Pattern.compile("([+-])(\\d{1,2}):(\\d{1,2})");
  private static final int LEAST_MINUTES = -(13 * 60 + 59);
  private static final int MOST_MINUTES = 14 * 60;

  /** Loaded on first use of a name. */
  private static final class Named {
    static final Map<String, String> IDS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
      ZoneId.getAvailableZoneIds().forEach(id -> IDS.put(id, id));
    }
  }

  private Zones() {}

  /** {@code +05:30}, or a name such as {@code Europe/Paris} in any letter case; else null. */
  public static @Nullable ZoneId parse(String name) {
    if (name.startsWith("+") || name.startsWith("-")) {
      return offset(name);
    }
    String id = Named.IDS.get(name);
    return id == null ? null : ZoneId.of(id);
  }

  static @Nullable ZoneOffset offset(String text) {
    Matcher parts = OFFSET.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(3)) > 59) {
      return null;
    }
    int size = Integer.parseInt(parts.group(2)) * 60 + Integer.parseInt(parts.group(3));
    int minutes = parts.group(1).equals("-") ? -size : size;
    return minutes < LEAST_MINUTES || minutes > MOST_MINUTES
        ? null
        : ZoneOffset.ofTotalSeconds(minutes * 60);
  }

  public static long toLocal(Instant instant, ZoneRules zone) {
    return toLocal(instant, zone.getOffset(instant));
  }

  public static long toLocal(Instant instant, ZoneOffset offset) {
    return DateTimes.ofEpochSecond(
        instant.getEpochSecond() + offset.getTotalSeconds(), instant.getNano() / 1000);
  }

  /** A time that the clocks skipped is the moment of the change; a repeated one is the earlier. */
  public static Instant toInstant(long dateTime, ZoneRules zone) {
    LocalDateTime local = DateTimes.toLocalDateTime(dateTime);
    ZoneOffsetTransition change = zone.getTransition(local);
    return change != null && change.isGap()
        ? change.getInstant().plusNanos(DateTimes.micros(dateTime) * 1000L)
        : local.toInstant(zone.getOffset(local));
  }

  public static Instant toInstant(long dateTime, ZoneOffset offset) {
    return DateTimes.toLocalDateTime(dateTime).toInstant(offset);
  }
}
