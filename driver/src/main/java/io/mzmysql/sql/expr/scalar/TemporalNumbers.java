package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Dates and times as the numbers {@code YYYYMMDDhhmmss.ffffff} and {@code hhmmss.ffffff}. */
public final class TemporalNumbers {
  private static final long TIME_DIGITS = 1_000_000;
  private static final long LONGEST_TIME = 838_59_59;
  private static final long SHORTEST_DATE_TIME = 1_00_00_00_00_00L;
  private static final BigDecimal TOO_LARGE = BigDecimal.TEN.pow(14);

  private TemporalNumbers() {}

  public static long ofDate(long date) {
    return DateTimes.year(date) * 10_000L + DateTimes.month(date) * 100L + DateTimes.day(date);
  }

  /** Without the fraction. */
  public static long ofTime(long time) {
    return Long.signum(time)
        * (Times.hour(time) * 10_000L + Times.minute(time) * 100L + Times.second(time));
  }

  /** Without the fraction. */
  public static long ofDateTime(long dateTime) {
    return ofDate(dateTime) * TIME_DIGITS + ofTime(DateTimes.time(dateTime));
  }

  /** With the fraction, in the scale of the type. */
  public static BigDecimal of(long value, MySqlType type) {
    if (type.kind() == Kind.DATE) {
      return BigDecimal.valueOf(ofDate(value));
    }
    boolean time = type.kind() == Kind.TIME;
    long micros = time ? value % Times.SECOND : DateTimes.micros(value);
    return BigDecimal.valueOf(time ? ofTime(value) : ofDateTime(value))
        .add(BigDecimal.valueOf(micros / Times.unit(type.scale()), type.scale()));
  }

  /** A DATE or DATETIME, by the count of digits; null if the number spells neither. */
  public static @Nullable Moment toDateTime(BigDecimal number) {
    if (number.signum() < 0 || number.compareTo(TOO_LARGE) >= 0) {
      return null;
    }
    long whole = number.longValue();
    boolean dateOnly = whole <= 9999_12_31;
    long date = dateOnly ? withCentury(whole, true) : withCentury(whole / TIME_DIGITS, false);
    long time = dateOnly ? 0 : whole % TIME_DIGITS;
    long[] fields = {
      date / 10_000, date / 100 % 100, date % 100, time / 10_000, time / 100 % 100, time % 100
    };
    Long value = date < 0 ? null : TemporalParser.pack(fields, dateOnly ? 0 : micros(number));
    return value == null
        ? null
        : new Moment(dateOnly ? Kind.DATE : Kind.DATETIME, value, fsp(number));
  }

  /** A TIME, or a DATETIME if the number is long enough; null if it spells neither. */
  public static @Nullable Moment toTime(BigDecimal number) {
    if (number.compareTo(BigDecimal.valueOf(SHORTEST_DATE_TIME)) >= 0) {
      return toDateTime(number);
    }
    if (number.abs().compareTo(BigDecimal.valueOf(LONGEST_TIME + 1)) >= 0) {
      return null;
    }
    int whole = Math.abs(number.intValue());
    if (whole % 100 > 59 || whole / 100 % 100 > 59) {
      return null;
    }
    long time =
        Times.of(
            number.signum() < 0, whole / 10_000, whole / 100 % 100, whole % 100, micros(number));
    return new Moment(Kind.TIME, Calendar.clampTime(time), fsp(number));
  }

  /** {@code YYMMDD} as {@code YYYYMMDD}; negative for what is too short for either. */
  private static long withCentury(long date, boolean mayBeZero) {
    if (date == 0 && mayBeZero) {
      return 0;
    }
    if (date < 1_01 || (date > 69_12_31 && date < 70_01_01)) {
      return -1;
    }
    return date > 99_12_31
        ? date
        : Calendar.fullYear((int) (date / 10_000)) * 10_000L + date % 10_000;
  }

  private static int micros(BigDecimal number) {
    BigDecimal fraction = number.abs().remainder(BigDecimal.ONE);
    return fraction.setScale(Times.MAX_FSP, RoundingMode.HALF_UP).unscaledValue().intValue();
  }

  private static int fsp(BigDecimal number) {
    return Math.min(number.scale(), Times.MAX_FSP);
  }
}
