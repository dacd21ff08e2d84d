package io.mzmysql.replication.schema.ddl;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the values of temporal defaults that are written with a four-digit year, or as 0. */
final class TemporalDefaults {
  private static final String FRACTION = "(?:\\.(\\d{1,6}))?";
  private static final String CLOCK = "(\\d{1,3}):(\\d\\d?)(?::(\\d\\d?)" + FRACTION + ")?";
  private static final List<Pattern> TIMES =
      List.of(
          Pattern.compile("(-?)" + CLOCK),
          Pattern.compile("(-?)(\\d{1,3})(\\d\\d)(\\d\\d)" + FRACTION));
  private static final List<Pattern> DATE_TIMES =
      List.of(
          Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[ T]" + CLOCK + ")?"),
          Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:(\\d\\d)(\\d\\d)(\\d\\d)" + FRACTION + ")?"));

  private TemporalDefaults() {}

  static long of(Literal literal, MySqlType type, Session session) {
    String text = literal.textIn(CharacterSet.ASCII);
    if (text.equals("0")) {
      return 0;
    }
    Matcher parts =
        (type.kind() == Kind.TIME ? TIMES : DATE_TIMES)
            .stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(() -> new NotUnderstood("a temporal default in an unusual form"));
    if (type.kind() == Kind.TIME) {
      long time = clock(parts, 2, type, session);
      return parts.group(1).isEmpty() ? time : -time;
    }
    long value = dateTime(parts, type, session);
    return type.kind() == Kind.TIMESTAMP && value != DateTimes.ZERO ? utc(value, session) : value;
  }

  private static long dateTime(Matcher parts, MySqlType type, Session session) {
    long date = DateTimes.of(number(parts, 1), number(parts, 2), number(parts, 3));
    long time = parts.group(4) == null ? 0 : clock(parts, 4, type, session);
    if (time >= Times.DAY) {
      throw new NotUnderstood("a temporal default that is rounded to the next day");
    }
    return type.kind() == Kind.DATE ? date : DateTimes.withTime(date, time);
  }

  /** The statement's CURRENT_TIMESTAMP in a column of the given type. */
  static long now(MySqlType type, Session session) {
    long second = Math.floorDiv(session.startMicros(), Times.SECOND);
    int micros = (int) (session.startMicros() - second * Times.SECOND);
    if (type.kind() != Kind.TIMESTAMP) {
      second += zone(session).getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }
    return DateTimes.ofEpochSecond(second, micros - micros % Times.unit(type.scale()));
  }

  private static long clock(Matcher parts, int first, MySqlType type, Session session) {
    String fraction = requireNonNullElse(parts.group(first + 3), "") + "000000";
    int micros = Integer.parseInt(fraction, 0, Times.MAX_FSP, 10);
    int hour = number(parts, first);
    long time = Times.of(false, hour, number(parts, first + 1), number(parts, first + 2), micros);
    int unit = Times.unit(type.scale());
    boolean truncates =
        session.mariaDb()
            ? !session.mode().has(SqlMode.Flag.TIME_ROUND_FRACTIONAL)
            : session.mode().has(SqlMode.Flag.TIME_TRUNCATE_FRACTIONAL);
    return (time + (truncates ? 0 : unit / 2)) / unit * unit;
  }

  private static long utc(long local, Session session) {
    LocalDateTime time = DateTimes.toLocalDateTime(local);
    List<ZoneOffset> offsets = zone(session).getRules().getValidOffsets(time);
    if (offsets.size() != 1) {
      throw new NotUnderstood("a TIMESTAMP default at a change of the clocks");
    }
    return DateTimes.ofEpochSecond(time.toEpochSecond(offsets.get(0)), DateTimes.micros(local));
  }

  private static ZoneId zone(Session session) {
    ZoneId zone = session.zone();
    if (zone == null) {
      throw new NotUnderstood("a default that depends on the server's time zone");
    }
    return zone;
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }
}
