package io.mzmysql.replication.types.time;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;

/**
 * DATE, DATETIME and TIMESTAMP in MySQL's own packing. From the top: year * 13 + month, 5 bits of
 * day, 5 of hour, 6 of minute, 6 of second and 24 of microseconds. Any field may be zero.
 */
public final class DateTimes {
  /** 0000-00-00 00:00:00. */
  public static final long ZERO = 0;

  private static final int SECOND_SHIFT = 24;
  private static final int MINUTE_SHIFT = 30;
  private static final int HOUR_SHIFT = 36;
  private static final int DAY_SHIFT = 41;
  private static final int MONTH_SHIFT = 46;
  private static final int SECONDS_PER_DAY = 86_400;

  private DateTimes() {}

  public static long of(int year, int month, int day) {
    return ((year * 13L + month) << MONTH_SHIFT) | ((long) day << DAY_SHIFT);
  }

  public static long of(
      int year, int month, int day, int hour, int minute, int second, int micros) {
    return of(year, month, day)
        | ((long) hour << HOUR_SHIFT)
        | ((long) minute << MINUTE_SHIFT)
        | ((long) second << SECOND_SHIFT)
        | micros;
  }

  public static long of(LocalDate date) {
    return of(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
  }

  /** Drops what is finer than a microsecond. */
  public static long of(LocalDateTime value) {
    return withTime(of(value.toLocalDate()), value.toLocalTime().toNanoOfDay() / 1000);
  }

  /** The UTC date and time of a Unix time. */
  public static long ofEpochSecond(long second, int micros) {
    long date = of(LocalDate.ofEpochDay(Math.floorDiv(second, SECONDS_PER_DAY)));
    return withTime(date, Math.floorMod(second, SECONDS_PER_DAY) * Times.SECOND + micros);
  }

  /** The date of a value at a time of day, given as microseconds below 24 hours. */
  public static long withTime(long value, long time) {
    return date(value)
        | of(0, 0, 0, Times.hour(time), Times.minute(time), Times.second(time), Times.micros(time));
  }

  public static int year(long value) {
    return (int) (value >> MONTH_SHIFT) / 13;
  }

  public static int month(long value) {
    return (int) (value >> MONTH_SHIFT) % 13;
  }

  public static int day(long value) {
    return (int) (value >> DAY_SHIFT) & 31;
  }

  public static int hour(long value) {
    return (int) (value >> HOUR_SHIFT) & 31;
  }

  public static int minute(long value) {
    return (int) (value >> MINUTE_SHIFT) & 63;
  }

  public static int second(long value) {
    return (int) (value >> SECOND_SHIFT) & 63;
  }

  public static int micros(long value) {
    return (int) value & 0xFF_FFFF;
  }

  /** The value at midnight. */
  public static long date(long value) {
    return (value >> DAY_SHIFT) << DAY_SHIFT;
  }

  /** The time of day, as a TIME. */
  public static long time(long value) {
    return Times.of(false, hour(value), minute(value), second(value), micros(value));
  }

  /** Whether the day exists: month and day are not zero, and the day is within its month. */
  public static boolean isValid(long value) {
    return month(value) > 0
        && day(value) > 0
        && day(value) <= daysInMonth(year(value), month(value));
  }

  /** MySQL's calendar is the Gregorian one, except that year 0 is no leap year. */
  public static int daysInMonth(int year, int month) {
    return Month.of(month).length(year != 0 && Year.isLeap(year));
  }

  /** The date of a value that {@link #isValid}. */
  public static LocalDate toLocalDate(long value) {
    return LocalDate.of(year(value), month(value), day(value));
  }

  /** The date and time of a value that {@link #isValid}. */
  public static LocalDateTime toLocalDateTime(long value) {
    return toLocalDate(value)
        .atTime(hour(value), minute(value), second(value), micros(value) * 1000);
  }

  /** {@code 2020-01-31}. */
  public static String formatDate(long value) {
    return appendDate(value).toString();
  }

  /** {@code 2020-01-31 23:59:59.50}, cut to {@code fsp} digits of fraction. */
  public static String format(long value, int fsp) {
    return Times.append(appendDate(value).append(' '), time(value), fsp).toString();
  }

  private static StringBuilder appendDate(long value) {
    var text = new StringBuilder(26);
    Times.appendTwoDigits(text, year(value) / 100);
    Times.appendTwoDigits(text, year(value) % 100).append('-');
    Times.appendTwoDigits(text, month(value)).append('-');
    return Times.appendTwoDigits(text, day(value));
  }
}
