package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;

/** Functions that read one field of a date or a time. */
final class FieldFunctions {
  private static final int LONGEST_NAME = 9;

  private FieldFunctions() {}

  static void register(Registry registry) {
    registry.add(
        "YEAR",
        1,
        a ->
            ofDate(
                a, a.settings().dialect().typesYears() ? Types.YEAR : digits(4), DateTimes::year));
    registry.add("QUARTER", 1, a -> ofDate(a, digits(1), FieldFunctions::quarter));
    registry.add("MONTH", 1, a -> ofDate(a, digits(2), DateTimes::month));
    registry.add("DAYOFMONTH DAY", 1, a -> ofDate(a, digits(2), DateTimes::day));
    registry.add("HOUR", 1, a -> ofTime(a, 3, Times::hour));
    registry.add("MINUTE", 1, a -> ofTime(a, 2, Times::minute));
    registry.add("SECOND", 1, a -> ofTime(a, 2, Times::second));
    registry.add("MICROSECOND", 1, a -> ofTime(a, 6, Times::micros));
    registry.add("WEEKDAY", 1, a -> ofFullDate(a, 1, FieldFunctions::weekday));
    registry.add("DAYOFWEEK", 1, a -> ofFullDate(a, 1, date -> (weekday(date) + 1) % 7 + 1));
    registry.add("DAYOFYEAR", 1, a -> ofFullDate(a, 3, FieldFunctions::dayOfYear));
    registry.add("WEEKOFYEAR", 1, a -> ofFullDate(a, 2, date -> Week.of(date, 3).number()));
    registry.add("WEEK", 1, 2, FieldFunctions::week);
    registry.add("YEARWEEK", 1, 2, a -> ofWeek(a, 6, 0, FieldFunctions::yearWeek));
    registry.add("TO_DAYS", 1, a -> ofFullDate(a, 7, Calendar::dayNumber));
    registry.add(
        "TO_SECONDS", 1, a -> ofFullDate(a, 19, date -> Calendar.micros(date) / Times.SECOND));
    registry.add("MONTHNAME", 1, FieldFunctions::monthName);
    registry.add("DAYNAME", 1, FieldFunctions::dayName);
  }

  static int quarter(long date) {
    return (DateTimes.month(date) + 2) / 3;
  }

  static long weekday(long date) {
    return Calendar.weekday(Calendar.dayNumber(date));
  }

  static long dayOfYear(long date) {
    return Calendar.dayNumber(date) - Calendar.dayNumber(DateTimes.year(date), 1, 1) + 1;
  }

  private static long yearWeek(long date, long mode) {
    Week week = Week.fromOne(date, mode);
    return week.year() * 100L + week.number();
  }

  private static MySqlType digits(int count) {
    return Types.integer(count, false);
  }

  private static Expression ofDate(Arguments a, MySqlType type, LongToIntFunction field) {
    return a.dateTime().nullable().returns(type, v -> (long) field.applyAsInt(v.integer(0)));
  }

  private static Expression ofTime(Arguments a, int digits, LongToIntFunction field) {
    return a.time().nullable().returns(digits(digits), v -> (long) field.applyAsInt(v.integer(0)));
  }

  private static Expression ofFullDate(Arguments a, int digits, LongUnaryOperator field) {
    return TimeFunctions.ofFullDates(a, digits(digits), v -> field.applyAsLong(v.integer(0)));
  }

  private static Expression week(Arguments a) {
    int usualMode = a.size() == 1 ? a.settings().defaultWeekFormat() : 0;
    return ofWeek(a, 2, usualMode, (date, mode) -> Week.of(date, mode).number());
  }

  /** The usual mode stands in for one that is missing or NULL. */
  private static Expression ofWeek(
      Arguments a, int digits, int usualMode, LongBinaryOperator field) {
    return a.convert(ZeroParts::rejected, 0)
        .dateTime(0)
        .convert(Conversions::integer, 1)
        .seesNulls()
        .nullable()
        .returns(
            digits(digits),
            v -> {
              if (v.get(0) == null || Calendar.hasZeroPart(v.integer(0))) {
                return null;
              }
              return field.applyAsLong(
                  v.integer(0), v.size() == 1 || v.get(1) == null ? usualMode : v.integer(1));
            });
  }

  private static Expression monthName(Arguments a) {
    Settings settings = a.settings();
    return a.dateTime()
        .nullable()
        .returns(
            a.newText(LONGEST_NAME),
            v -> {
              int month = DateTimes.month(v.integer(0));
              return month == 0 ? null : settings.timeNames(v.frame()).months().get(month - 1);
            });
  }

  private static Expression dayName(Arguments a) {
    Settings settings = a.settings();
    return new OwnConversion(
        a.name(),
        TimeFunctions.ofFullDates(
            a,
            a.newText(LONGEST_NAME),
            v -> settings.timeNames(v.frame()).days().get((int) weekday(v.integer(0)))),
        (name, target) ->
            (target.isInteger() || target.isFloatingPoint())
                ? Call.unary(
                    "weekday",
                    name,
                    digits(1),
                    false,
                    (v, f) -> (long) settings.timeNames(f).days().indexOf(v))
                : name);
  }
}
