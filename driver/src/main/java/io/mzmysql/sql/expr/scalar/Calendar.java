package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Date arithmetic in MySQL's calendar, where day 1 is 0000-01-01 and year 0 has no leap day. */
public final class Calendar {
  /** The day number of 9999-12-31. */
  public static final long LAST_DAY = 3_652_424;

  public static final int LAST_YEAR = 9999;

  /** The day number of 1970-01-01. */
  private static final long EPOCH_DAY = 719_528;

  /** MySQL turns the day numbers of year 0 into the zero date. */
  private static final long FIRST_DAY = 366;

  private Calendar() {}

  /** The year that two digits stand for. */
  public static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < 70 ? 2000 : 1900);
  }

  public static long dayNumber(long date) {
    return dayNumber(DateTimes.year(date), DateTimes.month(date), DateTimes.day(date));
  }

  /** Also defined for a zero month or day, and for a day past the end of its month. */
  public static long dayNumber(int year, int month, int day) {
    if (year == 0 && month == 0) {
      return 0;
    }
    long days = 365L * year + 31L * (month - 1) + day - (month > 2 ? (month * 4 + 23) / 10 : 0);
    int leapYears = month > 2 ? year : year - 1;
    return days + leapYears / 4 - (leapYears / 100 + 1) * 3 / 4;
  }

  /** The date of a day number; the zero date outside the years 1 to 9999. */
  public static long ofDayNumber(long day) {
    return day < FIRST_DAY || day > LAST_DAY
        ? DateTimes.ZERO
        : DateTimes.of(LocalDate.ofEpochDay(day - EPOCH_DAY));
  }

  /** 0 for Monday to 6 for Sunday. */
  public static int weekday(long dayNumber) {
    return (int) ((dayNumber + 5) % 7);
  }

  /** Microseconds since day 0. */
  public static long micros(long dateTime) {
    return dayNumber(dateTime) * Times.DAY + DateTimes.time(dateTime);
  }

  /** The inverse of {@link #micros}; null outside the calendar. */
  public static @Nullable Long ofMicros(long micros) {
    if (micros < 0 || micros / Times.DAY > LAST_DAY) {
      return null;
    }
    return DateTimes.withTime(ofDayNumber(micros / Times.DAY), micros % Times.DAY);
  }

  public static @Nullable Long plus(long dateTime, long micros) {
    return ofMicros(micros(dateTime) + micros);
  }

  /** Whether month or day is zero. */
  public static boolean hasZeroPart(long date) {
    return DateTimes.month(date) == 0 || DateTimes.day(date) == 0;
  }

  /** Whether the day is within its month, if it has one. */
  public static boolean isPossible(long date) {
    return hasZeroPart(date) || DateTimes.isValid(date);
  }

  /** Rounds to {@code fsp} digits; null if that carries into a day that does not exist. */
  public static @Nullable Long round(long dateTime, int fsp) {
    int micros = DateTimes.micros(dateTime);
    return withMicros(dateTime, roundTime(micros, fsp));
  }

  public static long roundOrCut(long dateTime, int fsp) {
    return Objects.requireNonNullElse(round(dateTime, fsp), cut(dateTime, fsp));
  }

  public static long cut(long dateTime, int fsp) {
    return dateTime - DateTimes.micros(dateTime) % Times.unit(fsp);
  }

  /** Sets the fraction, which may be a whole second. */
  static @Nullable Long withMicros(long dateTime, long micros) {
    long whole = cut(dateTime, 0);
    if (micros < Times.SECOND) {
      return whole + micros;
    }
    return hasZeroPart(whole) ? null : plus(whole, micros);
  }

  public static long roundTime(long time, int fsp) {
    int unit = Times.unit(fsp);
    return clampTime(Long.signum(time) * ((Math.abs(time) + unit / 2) / unit * unit));
  }

  public static long clampTime(long time) {
    return Math.max(-Times.MAX, Math.min(time, Times.MAX));
  }
}
