package io.mzmysql.sql.function.time;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.TimeNames;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.Scanner;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** STR_TO_DATE. */
final class DateScan {
  private static final int ABBREVIATED = 3;
  private static final String TIME_SPECIFIERS = "HISThiklrsf";
  private static final String DATE_SPECIFIERS = "MVUXYWabcjmvuxyw";

  /** What has been read, each field at most once. */
  private enum Field {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MICROS,
    DAY_OF_YEAR,
    WEEKDAY,
    WEEK,
    WEEK_YEAR
  }

  private final Scanner scanner;
  private final Map<Field, Integer> fields = new EnumMap<>(Field.class);
  private boolean twelveHours;
  private boolean afternoon;
  private int weekMode;
  private int weekYearMode;

  private DateScan(String text) {
    scanner = new Scanner(text);
  }

  static void register(Registry registry) {
    registry.add("STR_TO_DATE", 2, DateScan::bind);
  }

  private static Expression bind(Arguments a) {
    a.text().nullable();
    if (a.get(1).constant() && Constants.literal(a.get(1)) == null) {
      throw SqlError.unsupported("STR_TO_DATE with a format that is a parameter");
    }
    MySqlType type =
        a.known(1) instanceof String format ? type(format) : MySqlType.dateTime(Times.MAX_FSP);
    Settings settings = a.settings();
    return a.returns(
        type,
        v -> {
          var scan = new DateScan(v.text(0));
          return scan.read(v.text(1)) ? scan.result(type.kind(), settings) : null;
        });
  }

  private static MySqlType type(String format) {
    boolean date = false;
    boolean time = false;
    int fsp = 0;
    for (int i = 0; i + 1 < format.length(); i++) {
      if (format.charAt(i) == '%') {
        char specifier = format.charAt(++i);
        date |= DATE_SPECIFIERS.indexOf(specifier) >= 0;
        time |= TIME_SPECIFIERS.indexOf(specifier) >= 0;
        fsp = specifier == 'f' ? Times.MAX_FSP : fsp;
      }
    }
    return Moment.type(!time ? Kind.DATE : date ? Kind.DATETIME : Kind.TIME, fsp);
  }

  private boolean read(String format) {
    for (int i = 0; i < format.length(); i++) {
      scanner.skipSpaces();
      if (scanner.atEnd()) {
        break;
      }
      char next = format.charAt(i);
      boolean matched =
          (next == '%' && i + 1 < format.length())
              ? read(format.charAt(++i))
              : Character.isWhitespace(next) || scanner.accept(next);
      if (!matched) {
        return false;
      }
    }
    return true;
  }

  private boolean read(char specifier) {
    return switch (specifier) {
      case 'Y' -> year(4);
      case 'y' -> year(2);
      case 'm', 'c' -> number(Field.MONTH, 2);
      case 'M', 'b' -> name(Field.MONTH, TimeNames.ENGLISH.months(), specifier == 'b');
      case 'd', 'e' -> number(Field.DAY, 2);
      case 'D' -> {
        boolean found = number(Field.DAY, 2);
        scanner.take(2);
        yield found;
      }
      case 'H', 'k' -> number(Field.HOUR, 2);
      case 'h', 'I', 'l' -> {
        twelveHours = true;
        yield number(Field.HOUR, 2);
      }
      case 'p' -> halfOfDay();
      case 'i' -> number(Field.MINUTE, 2);
      case 'S', 's' -> number(Field.SECOND, 2);
      case 'f' -> scanner.atDigit() && set(Field.MICROS, scanner.micros());
      case 'j' -> number(Field.DAY_OF_YEAR, 3);
      case 'W', 'a' -> name(Field.WEEKDAY, TimeNames.ENGLISH.days(), specifier == 'a');
      case 'w' ->
          number(Field.WEEKDAY, 1)
              && get(Field.WEEKDAY) < 7
              && set(Field.WEEKDAY, (get(Field.WEEKDAY) + 6) % 7 + 1);
      case 'U', 'u', 'V', 'v' -> {
        weekMode = "UuVv".indexOf(specifier);
        yield number(Field.WEEK, 2) && get(Field.WEEK) <= 53 && get(Field.WEEK) >= weekMode / 2;
      }
      case 'X', 'x' -> {
        weekYearMode = specifier == 'X' ? 2 : 3;
        yield number(Field.WEEK_YEAR, 4);
      }
      case 'r' -> read("%I:%i:%S %p");
      case 'T' -> read("%H:%i:%S");
      case '.' -> skip(Scanner::atPunctuation);
      case '@' -> skip(Scanner::atLetter);
      case '#' -> skip(Scanner::atDigit);
      default -> false;
    };
  }

  private boolean skip(Predicate<Scanner> test) {
    scanner.skip(test);
    return true;
  }

  private boolean number(Field field, int digits) {
    int room = scanner.accept('+') ? digits - 1 : digits;
    return room > 0 && scanner.atDigit() && set(field, (int) scanner.number(room));
  }

  private boolean year(int digits) {
    int start = scanner.position();
    return number(Field.YEAR, digits)
        && (scanner.position() - start > 2 || set(Field.YEAR, Calendar.fullYear(get(Field.YEAR))));
  }

  /** A whole name, or a start that only one name has. */
  private boolean name(Field field, List<String> names, boolean abbreviated) {
    String word = scanner.take(Scanner::atLetter);
    int[] found =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).regionMatches(true, 0, word, 0, word.length()))
            .toArray();
    return found.length == 1
        && !(abbreviated && word.length() > ABBREVIATED)
        && set(field, found[0] + 1);
  }

  private boolean halfOfDay() {
    String word = scanner.take(2);
    afternoon = word.equalsIgnoreCase("PM");
    return twelveHours && (afternoon || word.equalsIgnoreCase("AM"));
  }

  private boolean set(Field field, int value) {
    fields.put(field, value);
    return true;
  }

  private int get(Field field) {
    return fields.getOrDefault(field, 0);
  }

  private @Nullable Long result(Kind kind, Settings settings) {
    int hour = get(Field.HOUR);
    if ((twelveHours && (hour < 1 || hour > 12)) || !resolveDay()) {
      return null;
    }
    long[] all = {
      get(Field.YEAR),
      get(Field.MONTH),
      get(Field.DAY),
      twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour,
      get(Field.MINUTE),
      get(Field.SECOND)
    };
    Long value = TemporalParser.pack(all, get(Field.MICROS));
    if (value == null || (kind == Kind.TIME && DateTimes.date(value) == DateTimes.ZERO)) {
      return value == null ? null : DateTimes.time(value);
    }
    SqlMode mode = settings.sqlMode();
    boolean zeroPart = Calendar.hasZeroPart(value) || DateTimes.year(value) == 0;
    boolean allowed =
        settings.dialect().checksScannedDays()
            ? TemporalConverters.isAllowed(value, mode)
                && !(zeroPart && mode.has(Flag.NO_ZERO_DATE))
            : kind == Kind.TIME || !(zeroPart && mode.has(Flag.NO_ZERO_DATE));
    if (!allowed) {
      return null;
    }
    return kind == Kind.TIME ? DateTimes.day(value) * Times.DAY + DateTimes.time(value) : value;
  }

  /** Turns a day of the year, or a week and a weekday, into the date. */
  private boolean resolveDay() {
    if (get(Field.DAY_OF_YEAR) > 0
        && !setDay(Calendar.dayNumber(get(Field.YEAR), 1, 1) + get(Field.DAY_OF_YEAR) - 1)) {
      return false;
    }
    if (!fields.containsKey(Field.WEEK) || !fields.containsKey(Field.WEEKDAY)) {
      return true;
    }
    boolean ownYear = weekMode >= 2;
    if (weekYearMode != (ownYear ? weekMode : 0)) {
      return false;
    }
    int intoWeek = weekMode % 2 == 1 ? get(Field.WEEKDAY) - 1 : get(Field.WEEKDAY) % 7;
    long start = Week.start(get(ownYear ? Field.WEEK_YEAR : Field.YEAR), weekMode);
    return setDay(start + (get(Field.WEEK) - 1) * 7L + intoWeek);
  }

  private boolean setDay(long day) {
    long date = Calendar.ofDayNumber(day);
    set(Field.YEAR, DateTimes.year(date));
    set(Field.MONTH, DateTimes.month(date));
    set(Field.DAY, DateTimes.day(date));
    return day > 0 && day <= Calendar.LAST_DAY;
  }
}
