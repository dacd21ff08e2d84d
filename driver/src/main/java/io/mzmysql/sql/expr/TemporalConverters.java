package io.mzmysql.sql.expr;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.TemporalNumbers;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.expr.scalar.Zones;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads values of any type as dates and times. */
public final class TemporalConverters {
  private TemporalConverters() {}

  /** The date and time that a value spells, of kind DATE or DATETIME; null if there is none. */
  public static @Nullable Moment readDateTime(Object value, MySqlType from, Frame frame) {
    Moment read = read(value, from, false);
    if (read == null) {
      return null;
    }
    if (read.kind() == Kind.TIME) {
      return new Moment(Kind.DATETIME, onToday(read.value(), frame), read.fsp());
    }
    boolean zeroNumber = Types.isNumber(from) && read.value() == DateTimes.ZERO;
    return from.hasDate() || zeroNumber ? read : accept(read, frame);
  }

  /** The TIME that a value spells, or its DATETIME if it has a date too; null for neither. */
  public static @Nullable Moment readTime(Object value, MySqlType from, Frame frame) {
    Moment read = read(value, from, true);
    if (read == null || read.kind() == Kind.TIME || from.hasDate()) {
      return read;
    }
    return Calendar.isPossible(read.value()) ? inSessionZone(read, frame) : null;
  }

  /** The statement's start in the session's zone. */
  public static long now(Frame frame) {
    return Zones.toLocal(frame.execution().start(), frame.session().zone());
  }

  /** Whether sql_mode allows the zeros in a date, if it has any. */
  public static boolean allowsZeros(long date, SqlMode mode) {
    return !Calendar.hasZeroPart(date)
        || !mode.has(date == DateTimes.ZERO ? Flag.NO_ZERO_DATE : Flag.NO_ZERO_IN_DATE);
  }

  /** Whether sql_mode allows both the zeros and the day of a date. */
  public static boolean isAllowed(long date, SqlMode mode) {
    return allowsZeros(date, mode)
        && (Calendar.isPossible(date) || mode.has(Flag.ALLOW_INVALID_DATES));
  }

  static Converter between(MySqlType from, MySqlType to) {
    int fsp = to.scale();
    if (to.kind() == Kind.TIME) {
      return (value, frame) -> {
        Moment read = readTime(value, from, frame);
        return read == null ? null : round(read.time(), fsp);
      };
    }
    boolean dateOnly = to.kind() == Kind.DATE;
    if (from.hasDate() && (dateOnly || fsp >= from.scale())) {
      return (value, frame) -> dateOnly ? DateTimes.date((Long) value) : value;
    }
    return (value, frame) -> {
      Moment read = readDateTime(value, from, frame);
      if (read == null) {
        return null;
      }
      return dateOnly ? (Long) DateTimes.date(read.value()) : Calendar.round(read.value(), fsp);
    };
  }

  /** Rounds a TIME to {@code fsp} digits. */
  public static long round(long time, int fsp) {
    return signed(Calendar.roundTime(time, fsp), time < 0);
  }

  /** MySQL has a TIME of -00:00:00, which a count of microseconds cannot hold. */
  public static long signed(long time, boolean negative) {
    if (negative && time == 0) {
      throw SqlError.unsupported("a negative TIME that rounds to zero");
    }
    return time;
  }

  /** Reads without the session, so a day may be past the end of its month. */
  public static @Nullable Moment read(Object value, MySqlType from, boolean preferTime) {
    if (from.isTemporal()) {
      return new Moment(
          from.kind() == Kind.TIMESTAMP ? Kind.DATETIME : from.kind(), (Long) value, from.scale());
    }
    if (from.kind() == Kind.JSON) {
      return fromJson((Json) value, preferTime);
    }
    if (from.kind() == Kind.BIT) {
      throw SqlError.unsupported("a BIT value as a date or time");
    }
    if (Types.isNumber(from)) {
      BigDecimal number = exact(value);
      if (!preferTime && number.signum() < 0 && number.doubleValue() > -1e-9) {
        throw SqlError.unsupported("a number just below 0 as a date");
      }
      return preferTime
          ? signed(TemporalNumbers.toTime(number), number.signum() < 0)
          : TemporalNumbers.toDateTime(number);
    }
    String text = ValueText.of(value, from);
    return preferTime
        ? signed(TemporalParser.time(text), text.startsWith("-"))
        : TemporalParser.dateTime(text);
  }

  /** JSON converts strictly: a date is no time, a time needs a colon, and nothing may follow. */
  private static @Nullable Moment fromJson(Json json, boolean time) {
    if (json instanceof Json.Temporal temporal) {
      return time == (temporal.kind == Kind.TIME)
          ? read(temporal.value, Converters.scalar(json).type(), time)
          : null;
    }
    if (!(json instanceof Json.Text text)) {
      return null;
    }
    Moment dateTime = TemporalParser.whole(text.value, Kind.DATETIME);
    if (!time) {
      Moment read = dateTime != null ? dateTime : TemporalParser.whole(text.value, Kind.DATE);
      if (read != null && (read.offset() != null || Calendar.hasZeroPart(read.value()))) {
        throw SqlError.unsupported(
            "a JSON string with a zone's offset or a zero day as a date (unquote it with ->>)");
      }
      return read;
    }
    Moment read = TemporalParser.time(text.value);
    if (read != null && read.kind() != Kind.TIME) {
      return fromJson(json, false);
    }
    return text.value.contains(":") ? TemporalParser.whole(text.value, Kind.TIME) : null;
  }

  private static @Nullable Moment signed(@Nullable Moment read, boolean negative) {
    return read == null
        ? null
        : new Moment(read.kind(), signed(read.value(), negative), read.fsp(), read.offset());
  }

  /** MySQL reads all 64-bit integers as signed here. */
  private static BigDecimal exact(Object number) {
    if (number instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    }
    return number instanceof Double real ? new BigDecimal(real) : (BigDecimal) number;
  }

  /** Applies sql_mode. An ordinary date does not ask the session, so that it can be folded. */
  private static @Nullable Moment accept(Moment read, Frame frame) {
    if (read.value() == DateTimes.ZERO) {
      return frame.session().settings().sqlMode().has(Flag.NO_ZERO_DATE) ? null : read;
    }
    if (!Calendar.isPossible(read.value())
        && !frame.session().settings().sqlMode().has(Flag.ALLOW_INVALID_DATES)) {
      return null;
    }
    return inSessionZone(read, frame);
  }

  private static @Nullable Moment inSessionZone(Moment read, Frame frame) {
    ZoneOffset offset = read.offset();
    if (offset == null) {
      return read;
    }
    if (!DateTimes.isValid(read.value())) {
      return null;
    }
    long local = Zones.toLocal(Zones.toInstant(read.value(), offset), frame.session().zone());
    return new Moment(Kind.DATETIME, local, read.fsp());
  }

  private static long onToday(long time, Frame frame) {
    return Objects.requireNonNull(Calendar.plus(DateTimes.date(now(frame)), time));
  }
}
