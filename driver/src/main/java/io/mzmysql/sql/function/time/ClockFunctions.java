package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.Prepared;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.Zones;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Fractions;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.function.Registry;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The present time, Unix time and time zones. */
final class ClockFunctions {
  /** 3001-01-18 23:59:59 UTC, where MySQL's Unix time ends. */
  private static final long LAST_SECOND = 32_536_771_199L;

  private static final int NANO_DIGITS = 9;
  private static final Instant LAST_LISTED_YEAR = Instant.parse("2037-01-01T00:00:00Z");

  private ClockFunctions() {}

  static void register(Registry registry) {
    Function<Frame, Long> local = TemporalConverters::now;
    Function<Frame, Long> utc = frame -> Zones.toLocal(frame.execution().start(), ZoneOffset.UTC);
    registry.add(
        "NOW CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP", 0, 1, a -> now(a, Kind.DATETIME, local));
    registry.add("CURDATE CURRENT_DATE", 0, a -> now(a, Kind.DATE, local));
    registry.add("CURTIME CURRENT_TIME", 0, 1, a -> now(a, Kind.TIME, local));
    registry.add("UTC_TIMESTAMP", 0, 1, a -> now(a, Kind.DATETIME, utc));
    registry.add("UTC_DATE", 0, a -> now(a, Kind.DATE, utc));
    registry.add("UTC_TIME", 0, 1, a -> now(a, Kind.TIME, utc));
    registry.add(
        "SYSDATE",
        0,
        1,
        a ->
            now(
                a.unrepeatable(),
                Kind.DATETIME,
                f -> Zones.toLocal(f.session().now(), f.session().zone())));
    registry.add("UNIX_TIMESTAMP", 0, 1, ClockFunctions::unixTimestamp);
    registry.add("FROM_UNIXTIME", 1, 2, ClockFunctions::fromUnixTime);
    registry.add("CONVERT_TZ", 3, ClockFunctions::convertZone);
  }

  private static Expression now(Arguments a, Kind kind, Function<Frame, Long> clock) {
    if (a.size() == 1 && !(a.known(0) instanceof Long)) {
      throw SqlError.wrongArguments(a.name());
    }
    int fsp =
        a.size() == 1 && a.known(0) instanceof Long digits
            ? Fractions.checked(digits, a.name())
            : 0;
    return a.returns(
        Moment.type(kind, fsp),
        v -> {
          long now = Calendar.cut(clock.apply(v.frame()), fsp);
          return kind == Kind.DATE
              ? DateTimes.date(now)
              : kind == Kind.TIME ? DateTimes.time(now) : now;
        });
  }

  private static Expression unixTimestamp(Arguments a) {
    if (a.size() == 0) {
      return a.returns(MySqlType.BIGINT, v -> v.frame().execution().start().getEpochSecond());
    }
    int fsp = Fractions.ofDateTime(a.get(0));
    MySqlType from = a.convert(ZeroParts::rejected).type(0);
    Expression seconds =
        a.returns(
            fsp == 0 ? MySqlType.BIGINT : MySqlType.decimal(11 + fsp, fsp),
            v -> {
              Moment read = TemporalConverters.readDateTime(v.value(0), from, v.frame());
              long local = read == null ? DateTimes.ZERO : read.value();
              Instant instant = inUnixTime(local, v.frame().session().zone());
              long micros =
                  instant == null
                      ? 0
                      : instant.getEpochSecond() * Times.SECOND + DateTimes.micros(local);
              return fsp == 0
                  ? (Object) (micros / Times.SECOND)
                  : BigDecimal.valueOf(micros / Times.unit(fsp), fsp);
            });
    return fsp == 0 ? seconds : OwnConversion.truncating(seconds);
  }

  private static Expression fromUnixTime(Arguments a) {
    if (a.size() == 2) {
      Expression moment = Functions.call(a.name(), List.of(a.get(0)), a.settings());
      return Functions.call("DATE_FORMAT", List.of(moment, a.get(1)), a.settings());
    }
    MySqlType type = MySqlType.dateTime(Fractions.ofNumber(a.get(0)));
    return a.decimal()
        .nullable()
        .returns(
            type,
            v -> {
              long micros = TimeFunctions.micros(v.decimal(0), RoundingMode.HALF_UP);
              if (v.decimal(0).setScale(NANO_DIGITS, RoundingMode.DOWN).signum() < 0
                  || micros / Times.SECOND > LAST_SECOND) {
                return null;
              }
              var instant =
                  Instant.ofEpochSecond(micros / Times.SECOND, micros % Times.SECOND * 1000);
              requireRules(instant, v.frame().session().zone());
              return Calendar.cut(Zones.toLocal(instant, v.frame().session().zone()), type.scale());
            });
  }

  private static Expression convertZone(Arguments a) {
    MySqlType type = MySqlType.dateTime(Fractions.ofDateTime(a.get(0)));
    return a.convert(ZeroParts::rejected, 0)
        .dateTime(0)
        .text(1, 2)
        .nullable()
        .returnsPrepared(
            type,
            bound -> {
              Prepared<ZoneRules> from = zone(bound.get(1));
              Prepared<ZoneRules> to = zone(bound.get(2));
              return v -> convertZone(v.integer(0), from.get(v.frame()), to.get(v.frame()));
            });
  }

  private static @Nullable Long convertZone(
      long local, @Nullable ZoneRules from, @Nullable ZoneRules to) {
    if (from == null || to == null || Calendar.hasZeroPart(local)) {
      return null;
    }
    Instant instant = inUnixTime(local, from);
    return instant == null ? local : Zones.toLocal(requireRules(instant, to), to);
  }

  private static Prepared<ZoneRules> zone(Expression name) {
    return new Prepared<>(
        List.of(name),
        frame ->
            name.evaluate(frame) instanceof String text ? frame.session().zoneNamed(text) : null);
  }

  /** The instant of a local time, if Unix time as MySQL counts it has one. */
  private static @Nullable Instant inUnixTime(long local, ZoneRules zone) {
    Instant instant = DateTimes.isValid(local) ? Zones.toInstant(local, zone) : Instant.EPOCH;
    return instant.getEpochSecond() < 1 || instant.getEpochSecond() > LAST_SECOND
        ? null
        : requireRules(instant, zone);
  }

  /** MySQL's zone tables list no change of the clocks past the end of 32-bit time. */
  private static Instant requireRules(Instant instant, ZoneRules zone) {
    if (instant.getEpochSecond() > Integer.MAX_VALUE
        && zone.nextTransition(LAST_LISTED_YEAR) != null) {
      throw SqlError.unsupported("a time after 2037 in a zone with daylight saving");
    }
    return instant;
  }
}
