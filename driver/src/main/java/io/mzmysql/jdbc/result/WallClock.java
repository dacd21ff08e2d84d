package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.sql.SQLException;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between packed date-times and the instants inside {@code java.sql} values, which count
 * days before 1582 by the Julian calendar.
 *
 * @param lenient whether a day or an hour that does not exist rolls over instead of failing
 */
public record WallClock(TimeZone zone, boolean lenient) {
  private static final long DAY_MILLIS = Times.DAY / 1000;
  private static final int FIRST_GREGORIAN_YEAR = 1583;
  private static final long FIRST_GREGORIAN_MILLIS = -12_212_553_600_000L;

  /** The caller's calendar if there is one, otherwise this clock. */
  public WallClock or(@Nullable Calendar calendar) {
    return calendar == null ? this : new WallClock(calendar.getTimeZone(), calendar.isLenient());
  }

  /** The instant of a date and time, without its fraction of a second. */
  long toMillis(long value) throws SQLException {
    if (DateTimes.year(value) >= FIRST_GREGORIAN_YEAR && DateTimes.isValid(value)) {
      long local =
          DateTimes.toLocalDate(value).toEpochDay() * DAY_MILLIS
              + DateTimes.time(value) / Times.SECOND * 1000;
      int offset = zone.getOffset(local - DAY_MILLIS);
      if (offset == zone.getOffset(local + DAY_MILLIS)) {
        return local - offset;
      }
    }
    return byCalendar(value);
  }

  private long byCalendar(long value) throws SQLException {
    Calendar calendar = new GregorianCalendar(zone, Locale.US);
    calendar.setLenient(lenient);
    calendar.clear();
    calendar.set(
        DateTimes.year(value),
        DateTimes.month(value) - 1,
        DateTimes.day(value),
        DateTimes.hour(value),
        DateTimes.minute(value),
        DateTimes.second(value));
    try {
      return calendar.getTimeInMillis();
    } catch (IllegalArgumentException e) {
      throw JdbcErrors.illegal(
          "%s does not exist in the time zone %s. Read it with getString."
              .formatted(DateTimes.format(value, 0), zone.getID()));
    }
  }

  /** The date and time at an instant, without its fraction of a second. */
  public long fromMillis(long millis) {
    if (millis >= FIRST_GREGORIAN_MILLIS) {
      return DateTimes.ofEpochSecond(Math.floorDiv(millis + zone.getOffset(millis), 1000), 0);
    }
    Calendar calendar = new GregorianCalendar(zone, Locale.US);
    calendar.setTimeInMillis(millis);
    return DateTimes.of(
        calendar.get(Calendar.YEAR),
        calendar.get(Calendar.MONTH) + 1,
        calendar.get(Calendar.DAY_OF_MONTH),
        calendar.get(Calendar.HOUR_OF_DAY),
        calendar.get(Calendar.MINUTE),
        calendar.get(Calendar.SECOND),
        0);
  }
}
