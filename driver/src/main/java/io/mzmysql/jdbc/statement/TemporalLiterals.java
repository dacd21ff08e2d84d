package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.result.TypeMapping;
import io.mzmysql.jdbc.result.WallClock;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Turns Java's dates and times into the strings that Connector/J sends for them. */
record TemporalLiterals(TypeMapping mapping) {
  private static final int MAX_YEAR = 9999;

  static boolean accepts(Object value) {
    return value instanceof Date
        || value instanceof Calendar
        || value instanceof Temporal
        || value instanceof Duration;
  }

  /** The one of {@link Types} that a value is sent as when the caller names none. */
  static int naturalType(Object value) {
    if (value instanceof Time
        || value instanceof LocalTime
        || value instanceof OffsetTime
        || value instanceof Duration) {
      return Types.TIME;
    }
    boolean dayOnly = value instanceof java.sql.Date || value instanceof LocalDate;
    return dayOnly ? Types.DATE : Types.TIMESTAMP;
  }

  String of(Object value, int type, @Nullable Calendar calendar) throws SQLException {
    if (value instanceof Duration duration) {
      long micros =
          duration.getSeconds() * Times.SECOND
              + (mapping.sendFractions() ? duration.getNano() / 1000 : 0);
      return trimmed(Times.format(micros, Times.MAX_FSP));
    }
    return switch (type) {
      case Types.DATE -> DateTimes.formatDate(read(value, mapping.local().or(calendar)));
      case Types.TIME, Types.TIME_WITH_TIMEZONE ->
          trimmed(
              Times.format(
                  DateTimes.time(read(value, mapping.local().or(calendar))), Times.MAX_FSP));
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> {
        boolean isInstant = naturalType(value) == Types.TIMESTAMP;
        WallClock clock = isInstant ? mapping.instants() : mapping.local();
        yield trimmed(DateTimes.format(read(value, clock.or(calendar)), Times.MAX_FSP));
      }
      case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.OTHER ->
          of(value, naturalType(value), calendar);
      default -> throw cannotSend(value);
    };
  }

  /** The packed date and time that a value shows on a clock. */
  @SuppressWarnings("JavaUtilDate") // JDBC's setters take these classes.
  private long read(Object value, WallClock clock) throws SQLException {
    if (value instanceof Timestamp timestamp) {
      return at(clock, Math.floorDiv(timestamp.getTime(), 1000) * 1000, timestamp.getNanos());
    }
    if (value instanceof Date date) {
      boolean whole =
          value instanceof java.sql.Date || (value instanceof Time && !mapping.sendTimeFractions());
      return at(clock, date.getTime(), whole ? 0 : Math.floorMod(date.getTime(), 1000) * 1_000_000);
    }
    if (value instanceof Calendar calendar) {
      return read(calendar.getTime(), clock);
    }
    LocalDateTime local = local(value, clock);
    if (local.getYear() < 0 || local.getYear() > MAX_YEAR) {
      throw JdbcErrors.illegal("The year of a parameter is outside MySQL's range of 0 to 9999.");
    }
    LocalDateTime rounded =
        local.withNano(0).plusNanos(1000L * micros(local.get(ChronoField.NANO_OF_SECOND)));
    return DateTimes.of(rounded.getYear() > MAX_YEAR ? local : rounded);
  }

  private LocalDateTime local(Object value, WallClock clock) throws SQLException {
    if (value instanceof LocalDateTime dateTime) {
      return dateTime;
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    }
    if (value instanceof OffsetTime time) {
      var offset = ZoneOffset.ofTotalSeconds(clock.zone().getRawOffset() / 1000);
      return time.withOffsetSameInstant(offset).toLocalTime().atDate(LocalDate.EPOCH);
    }
    if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      return LocalDateTime.ofInstant(Instant.from((Temporal) value), clock.zone().toZoneId());
    }
    throw cannotSend(value);
  }

  private long at(WallClock clock, long millis, int nanos) {
    int micros = micros(nanos);
    long whole = clock.fromMillis(millis + micros / Times.SECOND * 1000);
    return DateTimes.withTime(whole, DateTimes.time(whole) + micros % Times.SECOND);
  }

  /** The fraction to send, rounded; it may be a whole second. */
  private int micros(int nanos) {
    return mapping.sendFractions() ? (nanos + 500) / 1000 : 0;
  }

  /** Drops the zeros that end a fraction, and the point if nothing else follows it. */
  private static String trimmed(String withFraction) {
    int end = withFraction.length();
    while (withFraction.charAt(end - 1) == '0') {
      end--;
    }
    return withFraction.substring(0, withFraction.charAt(end - 1) == '.' ? end - 1 : end);
  }

  private static SQLException cannotSend(Object value) {
    return JdbcErrors.illegal(
        "Cannot convert %s to the SQL type of a parameter.".formatted(value.getClass().getName()));
  }
}
