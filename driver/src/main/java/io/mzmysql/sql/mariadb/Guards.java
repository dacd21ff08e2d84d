package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.function.Arguments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Refuses, when a row brings one, the rare values for which MariaDB's answer is not MySQL's. */
final class Guards {
  private static final Pattern DAY = Pattern.compile(Operand.DAY_FORM);
  private static final Pattern DATE = Pattern.compile(Operand.FINE_DATE_FORM);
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
          ("CONVERT_TZ DATEDIFF DATE_ADD DATE_SUB DAYNAME DAYOFWEEK DAYOFYEAR LAST_DAY TIMESTAMPADD TIMESTAMPDIFF"
                  + " TO_DAYS TO_SECONDS UNIX_TIMESTAMP WEEK WEEKDAY WEEKOFYEAR YEARWEEK")
              .split(" "));

  private static final long FIRST_DAY = 366;
  private static final long LAST_DAY = 3_652_424;
  private static final int DOUBLE_DIGITS = 16;

  private Guards() {}

  /** An operand of a kind, in an operation that has all these operands. */
  static Expression operand(
      String operation, Expression operand, Operand kind, List<Expression> all, Settings settings) {
    Expression whole =
        NEED_WHOLE_DATES.contains(operation) ? wholeDates(operation, operand, settings) : operand;
    return switch (kind) {
      case TEXT_AS_DATE -> written(operand, DATE, "2020-01-31 10:20:30", settings);
      case TEXT_AS_DAY -> written(operand, DAY, "2020-01-31", settings);
      default -> ofOperation(operation, whole, operand == all.get(0), all, settings);
    };
  }

  private static Expression ofOperation(
      String operation,
      Expression operand,
      boolean first,
      List<Expression> all,
      Settings settings) {
    return switch (operation) {
      case MariaDb.COMPARISON, "IN", "BETWEEN", "CASE" ->
          compared(quotient(operand, settings), all, settings);
      case "FROM_UNIXTIME" ->
          first
              ? only(
                  Seconds.shown(operation, quotient(operand, settings), settings),
                  Guards::isUnixTime,
                  "FROM_UNIXTIME after 2038",
                  settings)
              : operand;
      case "SEC_TO_TIME" -> Seconds.shown(operation, quotient(operand, settings), settings);
      case "CAST AS UNSIGNED" ->
          operand.type().kind() == Kind.DECIMAL
              ? only(
                  operand,
                  number ->
                      ((BigDecimal) number).signum() >= 0 && size(number, operand.type()) < 0x1p63,
                  "CAST AS UNSIGNED of a DECIMAL that is negative or past 2^63",
                  settings)
              : operand;
      case "CONVERT_TZ" ->
          first
              ? only(operand, Guards::isConverted, "CONVERT_TZ of a time after 2037", settings)
              : operand;
      case "COLLATION" -> {
        if (settings.dialect() != Dialect.MARIADB_10
            && operand.type().collation().name().matches("utf8mb4_(uca1400_.*)?nopad_.*")) {
          throw MariaDb.refusal("COLLATION() of a collation that also has a name with 0900");
        }
        yield operand;
      }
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
      case "GREATEST", "LEAST" -> extreme(operation, operand, all, settings);
      case "IF", "JSON_ARRAY", "JSON_ARRAYAGG" -> {
        if (all.stream()
            .skip(operation.equals("IF") ? 1 : 0)
            .allMatch(each -> each.type().kind() == Kind.NULL)) {
          throw MariaDb.refusal(operation + " of nothing but NULL");
        }
        yield operand;
      }
      case "FROM_DAYS" ->
          only(
              operand,
              days -> (Long) days >= FIRST_DAY && (Long) days <= LAST_DAY,
              "FROM_DAYS outside the years 1 to 9999",
              settings);
      case "JSON_VALID" ->
          only(
              operand,
              text -> !LAX_NUMBER.matcher((String) text).lookingAt(),
              "JSON_VALID of a number such as 1. or 1e999",
              settings);
      default -> operand;
    };
  }

  /** MariaDB compares the operands as the kind of number that the result is used as. */
  private static Expression extreme(
      String operation, Expression operand, List<Expression> all, Settings settings) {
    MySqlType type = operand.type();
    if (!type.isNumeric() || type.isFloatingPoint() || Types.integerDigits(type) < DOUBLE_DIGITS) {
      return operand;
    }
    if (all.stream().anyMatch(each -> each.type().isFloatingPoint())) {
      return only(
          operand,
          number -> size(number, type) < 0x1p53,
          operation + " of a DOUBLE and an exact number past 2^53",
          settings);
    }
    return type.unsigned() && all.stream().anyMatch(each -> !each.type().unsigned())
        ? only(
            operand,
            number -> size(number, type) < 0x1p63,
            operation + " of a signed number and one past 2^63",
            settings)
        : operand;
  }

  private static double size(Object number, MySqlType type) {
    double value = ((Number) number).doubleValue();
    return type.unsigned() && value < 0 ? value + 0x1p64 : Math.abs(value);
  }

  /** The demand for a whole date reaches through casts and date functions to each choice. */
  private static Expression wholeDates(String operation, Expression node, Settings settings) {
    if (!node.type().hasDate() || !node.contains(Guards::choosesDate)) {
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

  /** Through an index, MariaDB finds 3 where 2.5 is sought. */
  static Expression sought(Expression value, Expression column, Settings settings) {
    boolean fractional = value.type().isNumeric() && !value.type().isInteger();
    return fractional && value.constant() && column instanceof Slot && column.type().isInteger()
        ? only(
            value,
            number -> ((Number) number).doubleValue() % 1 == 0,
            "equating an integer column with a fraction",
            settings)
        : value;
  }

  /** As a DOUBLE, MariaDB takes the unsigned value of a subquery for a signed one. */
  static Expression ofSubquery(Expression value, Settings settings) {
    return value.type().kind() == Kind.BIGINT && value.type().unsigned()
        ? only(
            value,
            number -> (Long) number >= 0,
            "computing with a subquery's value past 2^63",
            settings)
        : value;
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
        "arithmetic or comparison with fractions on the text of CAST, DATE_FORMAT, GROUP_CONCAT and their like";
    if (operation.equals("/")
        || operation.equals("AVG")
        || !operands.stream()
            .allMatch(
                each ->
                    each.type().isText()
                        || each.type().isInteger()
                        || each.type().kind() == Kind.NULL)) {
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
        nonZero(
            result,
            dividend,
            sign -> sign < 0,
            "a DECIMAL remainder of zero from a negative number",
            settings);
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
    return ((Number) seconds).doubleValue() <= Integer.MAX_VALUE;
  }

  private static boolean isConverted(Object time) {
    return time instanceof Long packed
        ? DateTimes.year(packed) < 2038
        : time.toString().compareTo("2038") < 0;
  }

  /** A negative quotient that is too small for its digits is a zero that is less than 0. */
  private static Expression quotient(Expression operand, Settings settings) {
    if (!(operand instanceof Rounded rounded
        && rounded.operand() instanceof Arithmetic division
        && division.operator() == Arithmetic.Operator.DIVIDE)) {
      return operand;
    }
    return new Rounded(
        nonZero(
            division,
            division.children().get(0),
            sign -> sign != 0,
            "further use of a quotient that is too small for its digits",
            settings));
  }

  /** The DECIMAL result, unless it is zero although the sign of its dividend passes the test. */
  private static Expression nonZero(
      Expression result,
      Expression dividend,
      IntPredicate test,
      String feature,
      Settings settings) {
    return new Arguments("checked zero", List.of(result, dividend), settings)
        .decimal()
        .returns(
            result.type(),
            v -> {
              if (((BigDecimal) v.value(0)).signum() == 0
                  && test.test(((BigDecimal) v.value(1)).signum())) {
                throw MariaDb.refusal(feature);
              }
              return v.value(0);
            });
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
    if (value instanceof Rounded rounded) {
      return new Rounded(only(rounded.operand(), test, otherwise, settings));
    }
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
