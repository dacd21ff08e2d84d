package io.mzmysql.replication.types.time;

/** TIME as signed microseconds. The field readers ignore the sign. */
public final class Times {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** 838:59:59; the least value is its negative. */
  public static final long MAX = 839 * HOUR - SECOND;

  /** The most digits that a fraction of a second has. */
  public static final int MAX_FSP = 6;

  private static final int[] UNITS = {1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

  private Times() {}

  public static long of(boolean negative, int hour, int minute, int second, int micros) {
    long magnitude = hour * HOUR + minute * MINUTE + second * SECOND + micros;
    return negative ? -magnitude : magnitude;
  }

  /** Reads MySQL's packing, which is that of {@link DateTimes} with a sign and more hours. */
  public static long ofPacked(long packed) {
    long fields = Math.abs(packed);
    return of(
        packed < 0,
        (int) (fields >> 36),
        DateTimes.minute(fields),
        DateTimes.second(fields),
        DateTimes.micros(fields));
  }

  public static int hour(long time) {
    return (int) (Math.abs(time) / HOUR);
  }

  public static int minute(long time) {
    return (int) (Math.abs(time) / MINUTE % 60);
  }

  public static int second(long time) {
    return (int) (Math.abs(time) / SECOND % 60);
  }

  public static int micros(long time) {
    return (int) (Math.abs(time) % SECOND);
  }

  /** How many microseconds the last digit of a fraction of {@code fsp} digits stands for. */
  public static int unit(int fsp) {
    return UNITS[fsp];
  }

  /** {@code -100:00:01.50}, cut to {@code fsp} digits of fraction. */
  public static String format(long time, int fsp) {
    return append(new StringBuilder(17), time, fsp).toString();
  }

  static StringBuilder append(StringBuilder text, long time, int fsp) {
    if (time < 0) {
      text.append('-');
    }
    appendTwoDigits(text, hour(time)).append(':');
    appendTwoDigits(text, minute(time)).append(':');
    appendTwoDigits(text, second(time));
    if (fsp > 0) {
      text.append('.');
      for (int digit = 1; digit <= Math.min(fsp, MAX_FSP); digit++) {
        text.append(micros(time) / UNITS[digit] % 10);
      }
    }
    return text;
  }

  static StringBuilder appendTwoDigits(StringBuilder text, int value) {
    return (value < 10 ? text.append('0') : text).append(value);
  }
}
