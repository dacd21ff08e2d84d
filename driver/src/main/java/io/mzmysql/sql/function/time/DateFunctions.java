package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Casts;
import io.mzmysql.sql.function.Registry;
import org.jspecify.annotations.Nullable;

/** Functions that make, move and subtract dates. */
final class DateFunctions {
  /** FROM_DAYS gives NULL for the days after the calendar's end, up to this one. */
  private static final long FIRST_ZERO_DAY = 3_652_500;

  private DateFunctions() {}

  static void register(Registry registry) {
    registry.add("DATE", 1, a -> Casts.date(a, MySqlType.DATE));
    registry.add("DATEDIFF", 2, DateFunctions::difference);
    registry.add(
        "ADDDATE",
        2,
        a -> Intervals.add(a.get(0), a.get(1), IntervalUnit.DAY, false, a.settings()));
    registry.add(
        "SUBDATE", 2, a -> Intervals.add(a.get(0), a.get(1), IntervalUnit.DAY, true, a.settings()));
    registry.add(
        "LAST_DAY",
        1,
        a -> a.dateTime().nullable().returns(MySqlType.DATE, v -> lastDay(v.integer(0))));
    registry.add(
        "FROM_DAYS",
        1,
        a -> a.integer().nullable().returns(MySqlType.DATE, v -> fromDays(v.integer(0))));
    registry.add(
        "MAKEDATE",
        2,
        a -> a.integer().nullable().returns(MySqlType.DATE, v -> make(v.integer(0), v.integer(1))));
    registry.add(
        "PERIOD_ADD",
        2,
        a ->
            a.integer()
                .returns(
                    MySqlType.BIGINT,
                    v -> period(months(v.integer(0), "period_add") + v.integer(1))));
    registry.add(
        "PERIOD_DIFF",
        2,
        a ->
            a.integer()
                .returns(
                    MySqlType.BIGINT,
                    v ->
                        months(v.integer(0), "period_diff") - months(v.integer(1), "period_diff")));
  }

  private static Expression difference(Arguments a) {
    return TimeFunctions.ofFullDates(
        a.dateTime(),
        Types.integer(8, false),
        v ->
            Calendar.hasZeroPart(v.integer(1))
                ? null
                : Calendar.dayNumber(v.integer(0)) - Calendar.dayNumber(v.integer(1)));
  }

  private static @Nullable Long lastDay(long date) {
    int year = DateTimes.year(date);
    int month = DateTimes.month(date);
    return month == 0 ? null : DateTimes.of(year, month, DateTimes.daysInMonth(year, month));
  }

  private static @Nullable Long fromDays(long day) {
    return day > Calendar.LAST_DAY && day < FIRST_ZERO_DAY ? null : Calendar.ofDayNumber(day);
  }

  private static @Nullable Long make(long year, long dayOfYear) {
    if (year < 0 || year > Calendar.LAST_YEAR || dayOfYear <= 0 || dayOfYear > Calendar.LAST_DAY) {
      return null;
    }
    long day = Calendar.dayNumber((int) withCentury(year), 1, 1) + dayOfYear - 1;
    return day > Calendar.LAST_DAY ? null : Calendar.ofDayNumber(day);
  }

  /** The months since year 0 of a period, {@code YYMM} or {@code YYYYMM}. */
  private static long months(long period, String function) {
    if (period <= 0 || period % 100 == 0 || period % 100 > 12) {
      throw SqlError.wrongArguments(function);
    }
    if (period > Integer.MAX_VALUE) {
      throw SqlError.unsupported("a period of more than nine digits");
    }
    return withCentury(period / 100) * 12 + period % 100 - 1;
  }

  private static long period(long months) {
    if (months < 0) {
      throw SqlError.unsupported("PERIOD_ADD with a result before year 0");
    }
    return months == 0 ? 0 : withCentury(months / 12) * 100 + months % 12 + 1;
  }

  private static long withCentury(long year) {
    return year < 100 ? Calendar.fullYear((int) year) : year;
  }
}
