package io.mzmysql.sql.mariadb;

import static io.mzmysql.sql.mariadb.Guards.only;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.scalar.Calendar;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The {@link Guards} of dates and times. */
final class DateGuards {
  private static final Pattern DAY = Pattern.compile(Operand.DAY_FORM);

  private static final Pattern DATE = Pattern.compile(Operand.FINE_DATE_FORM);

  private static final Pattern MOMENT = Pattern.compile(Operand.MOMENT_FORM);

  private static final Pattern TIME = Pattern.compile(Operand.TIME_FORM + Operand.FRACTION_FORM);

  /** Within these, COALESCE passes over a zero date as if it were NULL. */
  private static final Set<String> NEED_WHOLE_DATES =
      Set.of(
          ("CONVERT_TZ DATEDIFF DATE_ADD DATE_SUB DAYNAME DAYOFWEEK DAYOFYEAR LAST_DAY TIMESTAMPADD TIMESTAMPDIFF"
                  + " TO_DAYS TO_SECONDS UNIX_TIMESTAMP WEEK WEEKDAY WEEKOFYEAR YEARWEEK")
              .split(" "));

  private static final long FIRST_DAY = 366;

  private static final long LAST_DAY = 3_652_424;

  private DateGuards() {}

  /** An operand of a kind. */
  static Expression operand(String operation, Expression operand, Operand kind, Settings settings) {
    return switch (kind) {
      case TEXT_AS_DATE -> written(operand, DATE, "2020-01-31 10:20:30", settings);
      case TEXT_AS_DAY -> written(operand, DAY, "2020-01-31", settings);
      case FINE_DATE_TEXT -> Seconds.withItsDigits(operand);
      default ->
          NEED_WHOLE_DATES.contains(operation) ? wholeDates(operation, operand, settings) : operand;
    };
  }

  /** The first operand of an operation. */
  static Expression first(String operation, Expression operand, Settings settings) {
    return switch (operation) {
      case "FROM_UNIXTIME" ->
          only(
              Seconds.shown(operation, operand, settings),
              DateGuards::isUnixTime,
              "FROM_UNIXTIME after 2038",
              settings);
      case "SEC_TO_TIME" -> Seconds.shown(operation, operand, settings);
      case "CONVERT_TZ" ->
          only(operand, DateGuards::isConverted, "CONVERT_TZ of a time after 2037", settings);
      case "FROM_DAYS" ->
          only(
              operand,
              days -> (Long) days >= FIRST_DAY && (Long) days <= LAST_DAY,
              "FROM_DAYS outside the years 1 to 9999",
              settings);
      default -> operand;
    };
  }

  /** The demand for a whole date reaches through casts and date functions to each choice. */
  private static Expression wholeDates(String operation, Expression node, Settings settings) {
    if (!node.type().hasDate() || !node.contains(DateGuards::choosesDate)) {
      return node;
    }
    return choosesDate(node)
        ? only(
            node,
            date -> !Calendar.hasZeroPart((Long) date),
            operation + " of a zero date that COALESCE, IFNULL, IF or CASE has chosen",
            settings)
        : node.withChildren(
            node.children().stream().map(child -> wholeDates(operation, child, settings)).toList());
  }

  private static boolean choosesDate(Expression node) {
    return node.type().hasDate()
        && (node instanceof Case
            || (node instanceof Call call && List.of("COALESCE", "IFNULL").contains(call.name())));
  }

  /** MariaDB wraps a count of years around. */
  static Expression years(Expression operand, Settings settings) {
    return operand.type().isNumeric()
        ? only(
            operand,
            count -> Math.abs(((Number) count).doubleValue()) <= Integer.MAX_VALUE,
            "an interval of more than 2^31 years",
            settings)
        : operand;
  }

  private static Expression written(
      Expression text, Pattern form, String example, Settings settings) {
    return only(
        text,
        value -> form.matcher((String) value).matches(),
        "text as a date or time unless it is written like " + example,
        settings);
  }

  /** MariaDB gives NULL where MySQL gives 0, or a time after 2038. */
  static Expression unixTimestamp(Expression call, Settings settings) {
    return only(
        call,
        seconds -> ((Number) seconds).doubleValue() > 0 && isUnixTime(seconds),
        "UNIX_TIMESTAMP of a time outside 1970 to 2038",
        settings);
  }

  private static boolean isUnixTime(Object seconds) {
    return ((Number) seconds).doubleValue() <= Integer.MAX_VALUE;
  }

  private static boolean isConverted(Object time) {
    return time instanceof Long packed
        ? DateTimes.year(packed) < 2038
        : time.toString().compareTo("2038") < 0;
  }

  static Expression compared(Expression operand, List<Expression> all, Settings settings) {
    if (!operand.type().isText() || all.stream().noneMatch(each -> each.type().isTemporal())) {
      return operand;
    }
    return all.stream().anyMatch(each -> each.type().hasDate())
        ? written(operand, MOMENT, "2020-01-31 10:20:30", settings)
        : Conversions.time(written(operand, TIME, "10:20:30", settings));
  }
}
