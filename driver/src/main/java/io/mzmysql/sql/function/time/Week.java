package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Calendar;

/** A week of a year, under one of the eight modes of WEEK(). */
record Week(int year, int number) {
  private static final int MONDAY_FIRST = 1;
  private static final int FROM_ONE = 2;
  private static final int FLIPS_FIRST_WEEK_RULE = 4;

  /** As YEARWEEK counts: the days before week 1 belong to the last week of the year before. */
  static Week fromOne(long date, long mode) {
    return of(date, mode | FROM_ONE);
  }

  static Week of(long date, long mode) {
    if (Calendar.hasZeroPart(date)) {
      throw SqlError.unsupported("the week of a date with a zero month or day");
    }
    int year = DateTimes.year(date);
    long day = Calendar.dayNumber(date);
    boolean fromOne = (mode & FROM_ONE) != 0;
    if (day < start(year, mode)) {
      if (!fromOne) {
        return new Week(year, 0);
      }
      year--;
    } else if (fromOne && day >= start(year + 1, mode)) {
      year++;
    }
    return new Week(year, (int) ((day - start(year, mode)) / 7) + 1);
  }

  /** The day number on which week 1 of a year starts. */
  static long start(int year, long mode) {
    boolean monday = (mode & MONDAY_FIRST) != 0;
    boolean needsFourDays = monday == ((mode & FLIPS_FIRST_WEEK_RULE) == 0);
    long newYear = year < 0 ? -364 : Calendar.dayNumber(year, 1, 1);
    int intoWeek = Math.floorMod(Calendar.weekday(newYear) + (monday ? 0 : 1), 7);
    boolean belongsToYear = needsFourDays ? intoWeek < 4 : intoWeek == 0;
    return newYear - intoWeek + (belongsToYear ? 0 : 7);
  }
}
