package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.Scanner;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Fractions;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions that take a unit: adding an interval, TIMESTAMPDIFF and EXTRACT. */
public final class Intervals {
  /** An amount this large leaves the calendar from any date, and cannot overflow. */
  private static final long TOO_FAR = Long.MAX_VALUE / 8;

  private Intervals() {}

  /** {@code date + INTERVAL amount unit}, and DATE_ADD, DATE_SUB and TIMESTAMPADD. */
  public static Expression add(
      Expression date, Expression amount, IntervalUnit unit, boolean subtract, Settings settings) {
    int sign = subtract ? -1 : 1;
    int amountFsp =
        unit.smallest() == IntervalUnit.MICROSECOND
            ? Times.MAX_FSP
            : unit == IntervalUnit.SECOND ? Fractions.ofNumber(amount) : 0;
    MySqlType from = date.type();
    int fsp = Math.max(from.scale(), amountFsp);
    var a =
        new Arguments(
                (subtract ? "- " : "+ ") + unit,
                List.of(ZeroParts.rejected(date), size(amount, unit, settings)),
                settings)
            .nullable();
    boolean staysTime =
        !unit.hasDate()
            || (unit == IntervalUnit.DAY_MICROSECOND && !settings.dialect().mixesDatesAndTimes());
    if (from.kind() == Kind.TIME && staysTime) {
      return a.returns(
          MySqlType.time(fsp),
          v -> {
            long sum = v.integer(0) + sign * v.integer(1);
            return Math.abs(sum) > Times.MAX ? null : sum;
          });
    }
    if (from.isTemporal()) {
      MySqlType type =
          from.kind() == Kind.DATE && !unit.hasTime() ? MySqlType.DATE : MySqlType.dateTime(fsp);
      return a.dateTime(0).returns(type, v -> move(v.integer(0), sign * v.integer(1), unit));
    }
    Expression text =
        a.returns(
            TimeFunctions.dynamicType(settings),
            v -> {
              Moment start = TemporalConverters.readDateTime(v.value(0), from, v.frame());
              Long end = start == null ? null : move(start.value(), sign * v.integer(1), unit);
              return start == null || end == null
                  ? null
                  : new Moment(unit.hasTime() ? Kind.DATETIME : start.kind(), end, 0).text();
            });
    return new OwnConversion(
        "date text",
        text,
        (sum, target) -> target.kind() == Kind.TIME ? Conversions.dateTime(sum) : sum);
  }

  /** {@code TIMESTAMPDIFF(unit, start, end)}: the count of whole units. */
  public static Expression difference(
      IntervalUnit unit, Expression start, Expression end, Settings settings) {
    if (unit.parts().size() > 1) {
      throw SqlError.wrongArguments("TIMESTAMPDIFF");
    }
    return TimeFunctions.ofFullDates(
        new Arguments("TIMESTAMPDIFF " + unit, List.of(start, end), settings).dateTime(),
        MySqlType.BIGINT,
        v -> {
          long from = v.integer(0);
          long to = v.integer(1);
          if (Calendar.hasZeroPart(to)) {
            return null;
          }
          return (unit.countsMonths()
                  ? months(from, to)
                  : Calendar.micros(to) - Calendar.micros(from))
              / unit.size();
        });
  }

  /** {@code EXTRACT(unit FROM operand)}. */
  public static Expression extract(IntervalUnit unit, Expression operand, Settings settings) {
    var a = new Arguments("EXTRACT " + unit, List.of(operand), settings).nullable();
    int digits = unit.parts().stream().mapToInt(Intervals::digits).sum();
    MySqlType type = Types.integer(digits, false);
    int weekMode = settings.defaultWeekFormat();
    if (!unit.hasTime()) {
      return a.dateTime().returns(type, v -> fields(unit, weekMode, v.integer(0), 0));
    }
    if (!unit.hasDate() && !settings.dialect().mixesDatesAndTimes()) {
      a.time();
    }
    return a.returns(
        type,
        v -> {
          Moment read = TimeFunctions.readTime(v, 0);
          if (read == null) {
            return null;
          }
          long fields =
              fields(
                  unit,
                  weekMode,
                  read.kind() == Kind.TIME ? DateTimes.ZERO : read.value(),
                  read.time());
          return read.time() < 0 ? -fields : fields;
        });
  }

  private static int digits(IntervalUnit part) {
    return part == IntervalUnit.YEAR ? 4 : part == IntervalUnit.MICROSECOND ? Times.MAX_FSP : 2;
  }

  private static long fields(IntervalUnit unit, int weekMode, long date, long time) {
    long number = 0;
    for (IntervalUnit part : unit.parts()) {
      number *= part == IntervalUnit.MICROSECOND ? Times.SECOND : 100;
      number +=
          switch (part) {
            case YEAR -> DateTimes.year(date);
            case QUARTER -> FieldFunctions.quarter(date);
            case MONTH -> DateTimes.month(date);
            case WEEK -> Week.of(date, weekMode).number();
            case DAY -> DateTimes.day(date);
            case HOUR -> Times.hour(time);
            case MINUTE -> Times.minute(time);
            case SECOND -> Times.second(time);
            default -> Times.micros(time);
          };
    }
    return number;
  }

  /** The amount in months or microseconds. */
  private static Expression size(Expression amount, IntervalUnit unit, Settings settings) {
    var a = new Arguments("INTERVAL " + unit, List.of(amount), settings).nullable();
    if (unit == IntervalUnit.SECOND && Fractions.ofNumber(amount) > 0) {
      return a.decimal()
          .returns(MySqlType.BIGINT, v -> TimeFunctions.micros(v.decimal(0), RoundingMode.DOWN));
    }
    if (unit.parts().size() == 1) {
      return a.convert(Conversions::integer)
          .returns(MySqlType.BIGINT, v -> size(v.integer(0), unit));
    }
    return a.text().returns(MySqlType.BIGINT, v -> parse(v.text(0), unit));
  }

  private static long size(long count, IntervalUnit unit) {
    long most = TOO_FAR / unit.size();
    return Math.max(-most, Math.min(count, most)) * unit.size();
  }

  /** Numbers between any other characters; if some are missing, they are the leading ones. */
  private static @Nullable Long parse(String text, IntervalUnit unit) {
    var scanner = new Scanner(text);
    scanner.skipSpaces();
    boolean negative = scanner.accept('-');
    List<String> numbers = new ArrayList<>();
    for (scanner.skip(s -> !s.atDigit()); !scanner.atEnd(); scanner.skip(s -> !s.atDigit())) {
      numbers.add(scanner.take(Scanner::atDigit));
    }
    int missing = unit.parts().size() - numbers.size();
    if (missing < 0) {
      return null;
    }
    long total = 0;
    for (int i = 0; i < numbers.size(); i++) {
      IntervalUnit part = unit.parts().get(missing + i);
      String digits = numbers.get(i);
      int shift =
          part == IntervalUnit.MICROSECOND
              ? Times.unit(Math.min(digits.length(), Times.MAX_FSP))
              : 1;
      total += size(new Scanner(digits).number() * shift, part);
    }
    return negative ? -total : total;
  }

  private static @Nullable Long move(long date, long size, IntervalUnit unit) {
    if (Calendar.hasZeroPart(date)) {
      return null;
    }
    if (!unit.countsMonths()) {
      return Calendar.plus(date, size);
    }
    long months = monthNumber(date) + size;
    if (months < 0 || months / 12 > Calendar.LAST_YEAR) {
      return null;
    }
    int year = (int) (months / 12);
    int month = (int) (months % 12) + 1;
    int day = Math.min(DateTimes.day(date), DateTimes.daysInMonth(year, month));
    return DateTimes.withTime(DateTimes.of(year, month, day), DateTimes.time(date));
  }

  private static long months(long from, long to) {
    if (to < from) {
      return -months(to, from);
    }
    return monthNumber(to) - monthNumber(from) - (intoMonth(to) < intoMonth(from) ? 1 : 0);
  }

  private static long monthNumber(long date) {
    return DateTimes.year(date) * 12L + DateTimes.month(date) - 1;
  }

  private static long intoMonth(long date) {
    return DateTimes.day(date) * Times.DAY + DateTimes.time(date);
  }
}
