package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.function.Arguments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Refuses, when a row brings one, the rare values for which MariaDB's answer is not MySQL's. */
final class Guards {
  private static final Pattern DAY = Pattern.compile(Operand.DAY_FORM);
  private static final Pattern DATE = Pattern.compile(Operand.DATE_FORM);
  private static final Pattern MOMENT = Pattern.compile(Operand.MOMENT_FORM);
  private static final Pattern TIME = Pattern.compile(Operand.TIME_FORM + Operand.FRACTION_FORM);

  /** Passes strings and ordinary numbers, up to a number that only MariaDB takes. */
  private static final Pattern LAX_NUMBER =
      Pattern.compile(
          "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\"\\d]|\\d++(?!\\.(?!\\d)|[eE]\\+?\\d{3}))*+\\d");

  private static final Pattern WHOLE =
      Pattern.compile("\\s*+[-+]?+\\d{0,15}+(?![.\\d]|[eE][-+\\d])");

  /** Within these, COALESCE passes over a zero date as if it were NULL. */
  private static final Set<String> NEED_WHOLE_DATES =
      Set.of(
          ("DATEDIFF DATE_ADD DATE_SUB DAYNAME DAYOFWEEK DAYOFYEAR LAST_DAY TIMESTAMPADD TIMESTAMPDIFF"
                  + " TO_DAYS TO_SECONDS UNIX_TIMESTAMP WEEK WEEKDAY WEEKOFYEAR YEARWEEK")
              .split(" "));

  private Guards() {}

  /** An operand of a kind, in an operation that has all these operands. */
  static Expression operand(
      String operation, Expression operand, Operand kind, List<Expression> all, Settings settings) {
    return switch (kind) {
      case TEXT_AS_DATE -> written(operand, DATE, "2020-01-31 10:20:30", settings);
      case TEXT_AS_DAY -> written(operand, DAY, "2020-01-31", settings);
      default -> ofOperation(operation, operand, all, settings);
    };
  }

  private static Expression ofOperation(
      String operation, Expression operand, List<Expression> all, Settings settings) {
    boolean first = operand == all.get(0);
    return switch (operation) {
      case MariaDb.COMPARISON, "IN", "BETWEEN", "CASE" -> compared(operand, all, settings);
      case "FROM_UNIXTIME" ->
          first ? only(operand, Guards::isUnixTime, "FROM_UNIXTIME after 2038", settings) : operand;
      case "CONVERT_TZ" ->
          first
              ? only(operand, Guards::isConverted, "CONVERT_TZ of a time after 2037", settings)
              : operand;
      case "INET_ATON" ->
          only(
              operand,
              text -> text.toString().chars().filter(c -> c == '.').count() < 4,
              "INET_ATON of more than four parts",
              settings);
      case "CAST AS CHAR" ->
          operand.type().isBinary()
              ? only(
                  operand,
                  bytes -> CharacterSet.UTF8MB4.isWellFormed((byte[]) bytes),
                  "casting bytes that are not UTF-8 to text",
                  settings)
              : operand;
      case "CAST AS UNSIGNED" ->
          operand.type().isInteger()
                  && !operand.type().unsigned()
                  && operand.contains(Results::mayMergeSigns)
              ? only(
                  operand,
                  number -> (Long) number >= 0,
                  "CAST AS UNSIGNED of a negative choice among unsigned integers",
                  settings)
              : operand;
      case "JSON_VALID" ->
          only(
              operand,
              text -> !LAX_NUMBER.matcher((String) text).lookingAt(),
              "JSON_VALID of a number such as 1. or 1e999",
              settings);
      default ->
          NEED_WHOLE_DATES.contains(operation) && operand.contains(Guards::choosesDate)
              ? only(
                  operand,
                  date -> !(date instanceof Long packed) || !Calendar.hasZeroPart(packed),
                  operation + " of a zero date that COALESCE, IFNULL, IF or CASE has chosen",
                  settings)
              : operand;
    };
  }

  private static boolean choosesDate(Expression node) {
    return node instanceof Case && node.type().hasDate();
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

  static List<Expression> wholeNumbers(
      String operation, List<Expression> operands, Settings settings) {
    String feature =
        "arithmetic with fractions on the text of CAST, DATE_FORMAT, GROUP_CONCAT and their like";
    if (operation.equals("/")
        || operation.equals("AVG")
        || !operands.stream().allMatch(each -> each.type().isText() || each.type().isInteger())) {
      throw MariaDb.refusal(feature);
    }
    return operands.stream()
        .map(
            each ->
                each.type().isText()
                    ? only(
                        each, text -> WHOLE.matcher((String) text).lookingAt(), feature, settings)
                    : each)
        .toList();
  }

  /** MariaDB gives a zero that is negative, and less than 0. */
  static Expression remainder(Expression dividend, Expression result, Settings settings) {
    if (result.type().kind() != Kind.DECIMAL || dividend.type().unsigned()) {
      return result;
    }
    Expression checked =
        new Arguments("remainder", List.of(result, dividend), settings)
            .decimal()
            .returns(
                result.type(),
                v -> {
                  if (((BigDecimal) v.value(0)).signum() == 0
                      && ((BigDecimal) v.value(1)).signum() < 0) {
                    throw MariaDb.refusal("a DECIMAL remainder of zero from a negative number");
                  }
                  return v.value(0);
                });
    return Conversions.hasInnerScale(result) ? new Rounded(checked) : checked;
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
    return ((Number) seconds).longValue() <= Integer.MAX_VALUE;
  }

  private static boolean isConverted(Object time) {
    return time instanceof Long packed
        ? DateTimes.year(packed) < 2038
        : time.toString().compareTo("2038") < 0;
  }

  private static Expression compared(Expression operand, List<Expression> all, Settings settings) {
    if (!operand.type().isText() || all.stream().noneMatch(each -> each.type().isTemporal())) {
      return operand;
    }
    return all.stream().anyMatch(each -> each.type().hasDate())
        ? written(operand, MOMENT, "2020-01-31 10:20:30", settings)
        : Conversions.time(written(operand, TIME, "10:20:30", settings));
  }

  private static Expression only(
      Expression value, Predicate<Object> test, String otherwise, Settings settings) {
    var known = Constants.literal(value);
    if (known != null) {
      Object constant = known.value();
      if (constant != null && !test.test(constant)) {
        throw MariaDb.refusal(otherwise);
      }
      return value;
    }
    return new Arguments("checked", List.of(value), settings)
        .coercibility(value.coercibility())
        .returns(
            value.type(),
            v -> {
              if (!test.test(v.value(0))) {
                throw MariaDb.refusal(otherwise);
              }
              return v.value(0);
            });
  }
}
