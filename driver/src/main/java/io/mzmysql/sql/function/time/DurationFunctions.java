package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.ShownTime;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Casts;
import io.mzmysql.sql.function.Fractions;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions that make, add and subtract times. */
final class DurationFunctions {
  private DurationFunctions() {}

  static void register(Registry registry) {
    registry.add("TIME", 1, a -> Casts.time(a, Fractions.ofTime(a.get(0))));
    registry.add("TIMESTAMP", 1, 2, DurationFunctions::timestamp);
    registry.add("ADDTIME", 2, a -> add(a, 1));
    registry.add("SUBTIME", 2, a -> add(a, -1));
    registry.add("TIMEDIFF", 2, DurationFunctions::difference);
    registry.add(
        "TIME_TO_SEC",
        1,
        a ->
            a.time().nullable().returns(Types.integer(9, false), v -> v.integer(0) / Times.SECOND));
    registry.add("SEC_TO_TIME", 1, DurationFunctions::ofSeconds);
    registry.add("MAKETIME", 3, DurationFunctions::make);
  }

  private static Expression timestamp(Arguments a) {
    int fsp = Fractions.ofDateTime(a.get(0));
    if (a.size() == 1) {
      return Casts.date(a, MySqlType.dateTime(fsp));
    }
    MySqlType type = MySqlType.dateTime(Math.max(fsp, Fractions.ofTime(a.get(1))));
    return a.dateTime(0).nullable().returns(type, v -> valueOf(sum(v, 1)));
  }

  private static void refuseHiddenDigits(Arguments a) {
    if (a.all().stream().anyMatch(ShownTime.class::isInstance)) {
      throw SqlError.unsupported(a.name() + " of SEC_TO_TIME of a quotient that is not rounded");
    }
  }

  /** MySQL still takes the DATE branch for a DATE, although the choice is a DATETIME. */
  private static boolean mayChooseDate(Expression value) {
    return value instanceof Case choice
        && choice.type().kind() == Kind.DATETIME
        && choice.results().stream()
            .anyMatch(
                branch ->
                    branch instanceof Conversion merged
                        && merged.operand().type().kind() == Kind.DATE);
  }

  private static Expression add(Arguments a, int sign) {
    refuseHiddenDigits(a);
    int fsp = Math.max(Fractions.ofTime(a.get(0)), Fractions.ofTime(a.get(1)));
    MySqlType first = a.type(0);
    a.nullable();
    if (first.isTemporal()) {
      Expression sum =
          a.returns(
              Moment.type(first.hasDate() ? Kind.DATETIME : Kind.TIME, fsp),
              v -> valueOf(sum(v, sign)));
      boolean ownText = fsp > 0 && !first.hasDate() && a.settings().dialect().mixesDatesAndTimes();
      return ownText
          ? new OwnConversion("time text", sum, DurationFunctions::withWholeFraction)
          : sum;
    }
    return a.returns(
        TimeFunctions.dynamicType(a.settings()),
        v -> {
          Moment sum = sum(v, sign);
          return sum == null ? null : sum.text();
        });
  }

  /** As text, MySQL 9 gives a sum of times six digits of fraction, or none. */
  private static Expression withWholeFraction(Expression time, MySqlType target) {
    return target.isText()
        ? Call.unary(
            "time text",
            time,
            target,
            false,
            (value, frame) -> new Moment(Kind.TIME, (Long) value, 0).text())
        : time;
  }

  private static @Nullable Moment sum(Values v, int sign) {
    Moment start = read(v, 0, false);
    Moment duration = read(v, 1, false);
    TimeFunctions.refuseMixing(duration != null && duration.kind() != Kind.TIME, v);
    if (start == null || duration == null || duration.kind() == Kind.DATETIME) {
      return null;
    }
    if (duration.kind() == Kind.DATE) {
      throw SqlError.unsupported("a DATE as an amount of time");
    }
    long micros = sign * duration.time();
    if (start.kind() == Kind.TIME) {
      long sum = start.value() + micros;
      boolean overflows =
          Math.abs(sum) > Times.MAX
              && v.type(0).kind() == Kind.TIME
              && v.frame().session().settings().dialect().mixesDatesAndTimes();
      return overflows ? null : new Moment(Kind.TIME, Calendar.clampTime(sum), 0);
    }
    Long moved = Calendar.plus(start.value(), micros);
    return moved == null || Calendar.hasZeroPart(moved)
        ? null
        : new Moment(Kind.DATETIME, moved, 0);
  }

  private static Expression difference(Arguments a) {
    refuseHiddenDigits(a);
    int fsp = Math.max(Fractions.ofTime(a.get(0)), Fractions.ofTime(a.get(1)));
    for (int i = 0; i < a.size(); i++) {
      if (mayChooseDate(a.get(i))) {
        return differenceOfBranches(a, i, MySqlType.time(fsp));
      }
    }
    boolean dates = a.type(0).hasDate() || a.type(1).hasDate();
    return a.nullable()
        .returns(
            MySqlType.time(fsp),
            v -> {
              Moment end = read(v, 0, dates);
              Moment start = read(v, 1, dates);
              if (end == null || start == null) {
                return null;
              }
              if (end.kind() != start.kind()) {
                TimeFunctions.refuseMixing(end.kind() == Kind.TIME || start.kind() == Kind.TIME, v);
                return null;
              }
              return Calendar.clampTime(micros(end) - micros(start));
            });
  }

  private static Expression differenceOfBranches(Arguments a, int position, MySqlType type) {
    Comparisons.requireRepeatable(a.get(1 - position), a.name());
    return ((Case) a.get(position))
        .map(
            type,
            Coercibility.NUMERIC,
            branch -> {
              var one =
                  new Arguments(a.name(), a.all(), a.settings())
                      .convert(choice -> branch, position);
              return Conversions.to(difference(one), type);
            });
  }

  private static Expression ofSeconds(Arguments a) {
    int fsp = Fractions.ofNumber(a.get(0));
    boolean hides = fsp < Times.MAX_FSP && Conversions.hasInnerScale(a.get(0));
    long unit = Times.unit(fsp);
    a.decimal().nullable();
    if (!hides) {
      return a.returns(MySqlType.time(fsp), v -> ofSeconds(v.decimal(0), unit));
    }
    Expression exact = a.returns(MySqlType.time(Times.MAX_FSP), v -> ofSeconds(v.decimal(0), 1));
    return new ShownTime(exact, MySqlType.time(fsp));
  }

  private static long ofSeconds(BigDecimal seconds, long unit) {
    long micros = TimeFunctions.micros(seconds, RoundingMode.HALF_UP) / unit * unit;
    return TemporalConverters.signed(Calendar.clampTime(micros), seconds.signum() < 0);
  }

  private static Expression make(Arguments a) {
    int fsp = Fractions.ofNumber(a.get(2));
    return a.integer(0, 1)
        .decimal(2)
        .nullable()
        .returns(
            MySqlType.time(fsp),
            v -> {
              long minute = v.integer(1);
              BigDecimal second = v.decimal(2);
              if (minute < 0 || minute > 59 || second.signum() < 0 || second.doubleValue() >= 60) {
                return null;
              }
              long hour = Math.max(-1000, Math.min(v.integer(0), 1000));
              long size =
                  Math.abs(hour) * Times.HOUR
                      + minute * Times.MINUTE
                      + TimeFunctions.micros(second, RoundingMode.HALF_UP);
              return Calendar.roundTime(hour < 0 ? -size : size, fsp);
            });
  }

  private static @Nullable Moment read(Values v, int position, boolean asDate) {
    MySqlType type = v.type(position);
    if (asDate
        && Types.isNumber(type)
        && Objects.equals(
            valueOf(TemporalConverters.read(v.value(position), type, false)), DateTimes.ZERO)) {
      throw SqlError.unsupported("TIMEDIFF of a date and the number 0");
    }
    TimeFunctions.refuseMixing(
        asDate
            && v.value(position) instanceof String text
            && TemporalParser.whole(text, Kind.TIME) != null,
        v);
    return asDate && !type.isTemporal()
        ? TemporalConverters.readDateTime(v.value(position), type, v.frame())
        : TimeFunctions.readTime(v, position);
  }

  private static long micros(Moment moment) {
    return moment.kind() == Kind.TIME ? moment.value() : Calendar.micros(moment.value());
  }

  private static @Nullable Long valueOf(@Nullable Moment moment) {
    return moment == null ? null : moment.value();
  }
}
