package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value read as a date, a time or both, and its Java forms.
 *
 * @param kind DATE, TIME or DATETIME
 * @param value the run-time value of that kind
 */
record Moment(Kind kind, long value, TypeMapping mapping) {
  private static final long EPOCH = DateTimes.of(1970, 1, 1);
  private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(?: (.+))?");
  private static final Pattern TIME =
      Pattern.compile("(-?)(\\d{2,3}):([0-5]\\d):([0-5]\\d)(?:\\.(\\d{1,9}))?");

  /** Null if {@code zeroDateTimeBehavior} turns the value into NULL. */
  static @Nullable Moment of(Object value, MySqlType type, TypeMapping mapping)
      throws SQLException {
    Moment moment = read(value, type, mapping);
    if (moment.kind == Kind.TIME || moment.value != DateTimes.ZERO) {
      return moment;
    }
    return switch (mapping.zeroDates()) {
      case EXCEPTION -> moment;
      case CONVERT_TO_NULL -> null;
      case ROUND -> new Moment(moment.kind, DateTimes.of(1, 1, 1), mapping);
    };
  }

  private static Moment read(Object value, MySqlType type, TypeMapping mapping)
      throws SQLException {
    if (type.isTemporal()) {
      return new Moment(
          type.kind() == Kind.TIMESTAMP ? Kind.DATETIME : type.kind(), (Long) value, mapping);
    }
    if (type.kind() == Kind.YEAR && mapping.yearIsDate()) {
      int year = ((Long) value).intValue();
      return new Moment(Kind.DATE, DateTimes.of(year == 0 ? 2000 : year, 1, 1), mapping);
    }
    if (TextReader.isString(type)) {
      return parse(TextReader.plain(value, type, mapping), mapping);
    }
    throw TextReader.cannotConvert(type, "a date or time");
  }

  private static Moment parse(String text, TypeMapping mapping) throws SQLException {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return new Moment(Kind.TIME, parseTime(text, text), mapping);
    }
    long time = date.group(4) == null ? 0 : parseTime(date.group(4), text);
    if (number(date, 2) > 12 || number(date, 3) > 31 || time < 0 || time >= Times.DAY) {
      throw JdbcErrors.illegal(text + " is not a date and time.");
    }
    long day = DateTimes.of(number(date, 1), number(date, 2), number(date, 3));
    return new Moment(
        date.group(4) == null ? Kind.DATE : Kind.DATETIME, DateTimes.withTime(day, time), mapping);
  }

  private static long parseTime(String part, String whole) throws SQLException {
    Matcher time = TIME.matcher(part);
    if (!time.matches()) {
      throw TextReader.cannotRead(whole, "a date or time");
    }
    String fraction = time.group(5) == null ? "" : time.group(5);
    int micros = Integer.parseInt((fraction + "000000").substring(0, Times.MAX_FSP));
    return Times.of(
        !time.group(1).isEmpty(), number(time, 2), number(time, 3), number(time, 4), micros);
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  Date date(@Nullable Calendar calendar) throws SQLException {
    if (kind == Kind.TIME) {
      return new Date(mapping.local().toMillis(EPOCH));
    }
    return new Date(mapping.local().or(calendar).toMillis(DateTimes.date(dateTime())));
  }

  Time time(@Nullable Calendar calendar) throws SQLException {
    long time = timeOfDay();
    long seconds = mapping.local().or(calendar).toMillis(DateTimes.withTime(EPOCH, time));
    return new Time(seconds + Times.micros(time) / 1000);
  }

  Timestamp timestamp(@Nullable Calendar calendar) throws SQLException {
    long dateTime = dateTime();
    var timestamp = new Timestamp(clock().or(calendar).toMillis(dateTime));
    timestamp.setNanos(DateTimes.micros(dateTime) * 1000);
    return timestamp;
  }

  Calendar calendar() throws SQLException {
    Calendar calendar = Calendar.getInstance(clock().zone());
    calendar.setLenient(false);
    calendar.setTime(timestamp(null));
    return calendar;
  }

  LocalDate localDate() throws SQLException {
    return kind == Kind.TIME ? LocalDate.EPOCH : localDateTime().toLocalDate();
  }

  LocalTime localTime() throws SQLException {
    return LocalTime.ofNanoOfDay(timeOfDay() * 1000);
  }

  LocalDateTime localDateTime() throws SQLException {
    long dateTime = dateTime();
    if (!DateTimes.isValid(dateTime)) {
      throw JdbcErrors.illegal(
          DateTimes.formatDate(dateTime) + " does not exist. Read it with getString.");
    }
    return DateTimes.toLocalDateTime(dateTime);
  }

  ZonedDateTime zoned() throws SQLException {
    return localDateTime().atZone(clock().zone().toZoneId());
  }

  Duration duration() throws SQLException {
    if (kind != Kind.TIME) {
      throw TextReader.cannotConvert(MySqlType.DATE, "a Duration");
    }
    return Duration.ofNanos(value * 1000);
  }

  private WallClock clock() {
    return kind == Kind.DATETIME ? mapping.instants() : mapping.local();
  }

  private long dateTime() throws SQLException {
    if (kind == Kind.TIME) {
      return DateTimes.withTime(EPOCH, timeOfDay());
    }
    if (DateTimes.date(value) == DateTimes.ZERO) {
      throw JdbcErrors.illegal(
          "Zero date value prohibited. Read it with getString, or set zeroDateTimeBehavior=CONVERT_TO_NULL.");
    }
    return value;
  }

  private long timeOfDay() throws SQLException {
    if (kind != Kind.TIME) {
      return DateTimes.time(value);
    }
    if (value < 0 || value >= Times.DAY) {
      throw JdbcErrors.illegal(
          "The TIME %s is not a time of day. Read it as a String or a Duration."
              .formatted(Times.format(value, 0)));
    }
    return value;
  }
}
