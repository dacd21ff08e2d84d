package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.ShownTime;
import io.mzmysql.sql.expr.TimeNames;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DATE_FORMAT, TIME_FORMAT and GET_FORMAT. */
final class DateFormat {
  /** The specifiers that make TIME_FORMAT NULL. */
  private static final String NEED_A_DATE = "MbWaDjUuVvXxw";

  private static final Pattern DATE_SPECIFIER = Pattern.compile("%[Yymcde" + NEED_A_DATE + "]");

  private static final Map<String, List<String>> STANDARDS =
      Map.of(
          "USA", List.of("%m.%d.%Y", "%Y-%m-%d %H.%i.%s", "%h:%i:%s %p"),
          "JIS", List.of("%Y-%m-%d", "%Y-%m-%d %H:%i:%s", "%H:%i:%s"),
          "ISO", List.of("%Y-%m-%d", "%Y-%m-%d %H:%i:%s", "%H:%i:%s"),
          "EUR", List.of("%d.%m.%Y", "%Y-%m-%d %H.%i.%s", "%H.%i.%s"),
          "INTERNAL", List.of("%Y%m%d", "%Y%m%d%H%i%s", "%H%i%s"));

  private final StringBuilder text = new StringBuilder();
  private final long date;
  private final long time;
  private final TimeNames names;

  private DateFormat(long date, long time, TimeNames names) {
    this.names = names;
    this.date = date;
    this.time = time;
  }

  static void register(Registry registry) {
    registry.add("DATE_FORMAT", 2, DateFormat::dateFormat);
    registry.add("TIME_FORMAT", 2, DateFormat::timeFormat);
    registry.add(
        "GET_FORMAT",
        2,
        a -> a.text().nullable().returns(a.newText(17), v -> standard(v.text(0), v.text(1))));
  }

  private static Expression dateFormat(Arguments a) {
    a.dateTime(0).text(1).nullable();
    Settings settings = a.settings();
    return a.returns(
        type(a),
        v ->
            new DateFormat(
                    v.integer(0), DateTimes.time(v.integer(0)), settings.timeNames(v.frame()))
                .format(v.text(1), ""));
  }

  private static Expression timeFormat(Arguments a) {
    a.convert(ShownTime::withHiddenDigits, 0);
    boolean mayHaveDate = a.type(0).kind() != Kind.TIME;
    return a.text(1)
        .nullable()
        .returns(
            type(a),
            v -> {
              TimeFunctions.refuseMixing(
                  mayHaveDate && DATE_SPECIFIER.matcher(v.text(1)).find(), v);
              Moment read = TimeFunctions.readTime(v, 0);
              return read == null
                  ? null
                  : new DateFormat(DateTimes.ZERO, read.time(), TimeNames.ENGLISH)
                      .format(v.text(1), NEED_A_DATE);
            });
  }

  private static @Nullable String standard(String kind, String name) {
    List<String> formats = STANDARDS.get(name.toUpperCase(Locale.ROOT));
    return formats == null
        ? null
        : formats.get(kind.equalsIgnoreCase("DATE") ? 0 : kind.equalsIgnoreCase("TIME") ? 2 : 1);
  }

  private static MySqlType type(Arguments a) {
    if (!(a.known(1) instanceof String format)) {
      return a.newText(Math.min(a.length(1), MySqlType.REGULAR_BYTES) * 10);
    }
    int length = 0;
    for (int i = 0; i < format.length(); i++) {
      length += format.charAt(i) == '%' && i + 1 < format.length() ? width(format.charAt(++i)) : 1;
    }
    return a.newText(length);
  }

  /** The room that MySQL reserves for a specifier. */
  private static int width(char specifier) {
    return switch (specifier) {
      case 'M', 'W' -> 64;
      case 'a', 'b' -> 32;
      case 'r' -> 11;
      case 'T' -> 8;
      case 'k', 'H' -> 7;
      case 'f' -> 6;
      case 'D', 'Y', 'x', 'X' -> 4;
      case 'j' -> 3;
      default -> "UuVvymdhIilpSsce".indexOf(specifier) >= 0 ? 2 : 1;
    };
  }

  private @Nullable String format(String format, String forbidden) {
    if (time < 0) {
      text.append('-');
    }
    return !format.isEmpty() && append(format, forbidden) ? text.toString() : null;
  }

  private boolean append(String format, String forbidden) {
    for (int i = 0; i < format.length(); i++) {
      if (format.charAt(i) != '%' || i + 1 == format.length()) {
        text.append(format.charAt(i));
        continue;
      }
      char specifier = format.charAt(++i);
      if (forbidden.indexOf(specifier) >= 0 || !has(specifier)) {
        return false;
      }
      append(specifier);
    }
    return true;
  }

  private boolean has(char specifier) {
    return switch (specifier) {
      case 'M', 'b' -> DateTimes.month(date) != 0;
      case 'W', 'a', 'w' -> DateTimes.month(date) != 0 || DateTimes.year(date) != 0;
      default -> true;
    };
  }

  private void append(char specifier) {
    int hour = Times.hour(time);
    switch (specifier) {
      case 'Y' -> number(DateTimes.year(date), 4);
      case 'y' -> number(DateTimes.year(date) % 100, 2);
      case 'M' -> text.append(names.months().get(DateTimes.month(date) - 1));
      case 'b' -> text.append(names.shortMonths().get(DateTimes.month(date) - 1));
      case 'm', 'c' -> number(DateTimes.month(date), specifier == 'm' ? 2 : 1);
      case 'd', 'e' -> number(DateTimes.day(date), specifier == 'd' ? 2 : 1);
      case 'D' -> text.append(DateTimes.day(date)).append(suffix(DateTimes.day(date)));
      case 'j' -> number(FieldFunctions.dayOfYear(date), 3);
      case 'W' -> text.append(names.days().get((int) FieldFunctions.weekday(date)));
      case 'a' -> text.append(names.shortDays().get((int) FieldFunctions.weekday(date)));
      case 'w' -> number((FieldFunctions.weekday(date) + 1) % 7, 1);
      case 'U', 'u', 'V', 'v' -> number(Week.of(date, "UuVv".indexOf(specifier)).number(), 2);
      case 'X', 'x' -> number(Week.fromOne(date, "Xx".indexOf(specifier)).year(), 4);
      case 'H', 'k' -> number(hour, specifier == 'H' ? 2 : 1);
      case 'h', 'I', 'l' -> number((hour + 11) % 12 + 1, specifier == 'l' ? 1 : 2);
      case 'p' -> text.append(hour % 24 < 12 ? "AM" : "PM");
      case 'i' -> number(Times.minute(time), 2);
      case 'S', 's' -> number(Times.second(time), 2);
      case 'f' -> number(Times.micros(time), Times.MAX_FSP);
      case 'r' -> append("%I:%i:%S %p", "");
      case 'T' -> append("%H:%i:%S", "");
      default -> text.append(specifier);
    }
  }

  private void number(long value, int width) {
    String digits = Long.toString(value);
    for (int i = digits.length(); i < width; i++) {
      text.append('0');
    }
    text.append(digits);
  }

  private static String suffix(int day) {
    return day / 10 == 1 || day % 10 > 3 ? "th" : List.of("th", "st", "nd", "rd").get(day % 10);
  }
}
