package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.SqlError;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as leniently as MySQL: any punctuation or none, and anything after. */
public final class TemporalParser {
  private static final int DAY = 2;
  private static final int SECOND = 5;
  private static final long[] LARGEST = {Calendar.LAST_YEAR, 12, 31, 23, 59, 59};

  /** A time this long may be a whole DATETIME. */
  private static final int DATE_TIME_LENGTH = 12;

  private final Scanner scanner;
  private final long[] fields = new long[LARGEST.length];
  private int count;
  private int yearDigits;
  private int micros;
  private int fsp;
  private boolean sawDelimiter;
  private boolean sawSpace;
  private boolean clamped;
  private @Nullable ZoneOffset offset;

  private TemporalParser(String text) {
    scanner = new Scanner(text);
    scanner.skipSpaces();
  }

  /** A DATE or DATETIME whose fields are each in range; null if the text is neither. */
  public static @Nullable Moment dateTime(String text) {
    var parser = new TemporalParser(text);
    return parser.readFields() ? parser.toDateTime() : null;
  }

  /** A TIME, held to its range, or a DATETIME if the text is a whole one; null for neither. */
  public static @Nullable Moment time(String text) {
    var parser = new TemporalParser(text);
    boolean negative = parser.scanner.accept('-');
    if (parser.scanner.remaining() >= DATE_TIME_LENGTH) {
      var whole = new TemporalParser(text.substring(parser.scanner.position()));
      if (whole.readFields() && (whole.sawSpace || !whole.sawDelimiter)) {
        if (whole.micros == Times.SECOND) {
          throw SqlError.unsupported(
              "reading a date and time as a TIME when its fraction rounds up to a second");
        }
        return whole.toDateTime();
      }
    }
    return parser.readTime(negative);
  }

  /** A value of just that kind, with nothing after it, as a typed literal needs; else null. */
  public static @Nullable Moment whole(String text, Kind kind) {
    var parser = new TemporalParser(text);
    Moment read =
        kind == Kind.TIME
            ? parser.readTime(parser.scanner.accept('-'))
            : parser.readFields() ? parser.toDateTime() : null;
    parser.scanner.skipSpaces();
    return read != null && read.kind() == kind && parser.scanner.atEnd() && !parser.clamped
        ? read
        : null;
  }

  /** Packs year to second, and a fraction of up to one second; null if a field is out of range. */
  public static @Nullable Long pack(long[] fields, int micros) {
    for (int i = 0; i < LARGEST.length; i++) {
      if (fields[i] > LARGEST[i]) {
        return null;
      }
    }
    long date = DateTimes.of((int) fields[0], (int) fields[1], (int) fields[2]);
    long time = Times.of(false, (int) fields[3], (int) fields[4], (int) fields[5], 0);
    return Calendar.withMicros(DateTimes.withTime(date, time), micros);
  }

  private boolean readFields() {
    int run = 0;
    while (scanner.digitAt(run) || scanner.peek(run) == 'T') {
      run++;
    }
    boolean compact = run == scanner.remaining() || scanner.peek(run) == '.';
    int compactYear = run == 4 || run == 8 || run >= 14 ? 4 : 2;
    while (count <= SECOND && scanner.atDigit()) {
      int start = scanner.position();
      long value = compact ? scanner.number(count == 0 ? compactYear : 2) : scanner.number();
      if (value > 999_999) {
        return false;
      }
      if (count == 0) {
        yearDigits = compact ? compactYear : scanner.position() - start;
      }
      fields[count] = value;
      if (!readDelimiter(count++)) {
        return false;
      }
    }
    return count > 0;
  }

  private boolean readDelimiter(int after) {
    if (after == SECOND) {
      readFraction();
      if (scanner.peek(0) != '+' && scanner.peek(0) != '-') {
        return true;
      }
      String zone = scanner.take(rest -> true).stripTrailing();
      offset =
          zone.length() == "+00:00".length() && !zone.equals("-00:00") ? Zones.offset(zone) : null;
      return offset != null;
    }
    if (after == DAY && scanner.accept('T')) {
      return true;
    }
    while (scanner.atPunctuation() || scanner.atSpace()) {
      if (scanner.atSpace() && after != DAY) {
        return false;
      }
      sawSpace |= scanner.atSpace();
      sawDelimiter = true;
      scanner.next();
    }
    return true;
  }

  private void readFraction() {
    if (scanner.accept('.')) {
      int start = scanner.position();
      micros = scanner.micros();
      fsp = scanner.position() - start;
      micros += scanner.atDigit() && scanner.peek(0) >= '5' ? 1 : 0;
      scanner.skipDigits();
    }
  }

  private @Nullable Moment toDateTime() {
    if (yearDigits == 2 && (micros > 0 || Arrays.stream(fields).sum() > 0)) {
      fields[0] = Calendar.fullYear((int) fields[0]);
    }
    Long value = count > DAY ? pack(fields, micros) : null;
    return value == null
        ? null
        : new Moment(count > DAY + 1 ? Kind.DATETIME : Kind.DATE, value, fsp, offset);
  }

  /** {@code [D ]h[:m[:s]]}, or {@code hhmmss} read from the right. */
  private @Nullable Moment readTime(boolean negative) {
    if (!scanner.atDigit()
        && scanner.peek(0) != '.'
        && scanner.peek(0) != ':'
        && !scanner.atSpace()) {
      return null;
    }
    long first = scanner.number();
    boolean days = scanner.skipSpaces() > 0 && scanner.remaining() > 1 && scanner.atDigit();
    long[] parts = {first / 10_000, first / 100 % 100, first % 100};
    if (days || atNextPart()) {
      parts = new long[] {days ? first * 24 + scanner.number() : first, 0, 0};
      for (int i = 1; i < parts.length && atNextPart(); i++) {
        scanner.next();
        parts[i] = scanner.number();
      }
    }
    readFraction();
    if (first > 0xFFFF_FFFFL || parts[1] > 59 || parts[2] > 59 || atExponent()) {
      return null;
    }
    long time =
        Times.of(negative, (int) Math.min(parts[0], 1000), (int) parts[1], (int) parts[2], micros);
    clamped = Math.abs(time) > Times.MAX;
    return new Moment(Kind.TIME, Calendar.clampTime(time), fsp);
  }

  private boolean atNextPart() {
    return scanner.peek(0) == ':' && scanner.digitAt(1);
  }

  private boolean atExponent() {
    boolean signed = scanner.peek(1) == '-' || scanner.peek(1) == '+';
    return (scanner.peek(0) == 'e' || scanner.peek(0) == 'E') && scanner.digitAt(signed ? 2 : 1);
  }
}
