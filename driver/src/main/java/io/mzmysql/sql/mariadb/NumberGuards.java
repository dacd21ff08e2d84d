package io.mzmysql.sql.mariadb;

import static io.mzmysql.sql.mariadb.Guards.only;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** The {@link Guards} of numbers. */
final class NumberGuards {
  private static final Pattern WHOLE =
      Pattern.compile("\\s*+[-+]?+\\d{0,15}+(?![.\\d]|[eE][-+\\d])");

  private static final int DOUBLE_DIGITS = 16;

  private NumberGuards() {}

  /** The operand of CAST AS UNSIGNED. */
  static Expression unsigned(Expression operand, Settings settings) {
    return operand.type().kind() == Kind.DECIMAL
        ? only(
            operand,
            number -> ((BigDecimal) number).signum() >= 0 && size(number, operand.type()) < 0x1p63,
            "CAST AS UNSIGNED of a DECIMAL that is negative or past 2^63",
            settings)
        : operand;
  }

  /** MariaDB compares the operands as the kind of number that the result is used as. */
  static Expression extreme(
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

  /** Beside a fraction or text, an unsigned operand of DIV makes even -0.5 out of range. */
  static Expression wholeQuotient(List<Expression> pair, Expression result, Settings settings) {
    if (pair.stream().allMatch(each -> each.type().isInteger())
        || pair.stream().noneMatch(NumberGuards::mayBeUnsigned)) {
      return result;
    }
    return new Arguments("checked signs", List.of(result, pair.get(0), pair.get(1)), settings)
        .real(1)
        .real(2)
        .returns(
            result.type(),
            v -> {
              if (Math.signum(v.real(1)) * Math.signum(v.real(2)) < 0) {
                throw MariaDb.refusal(
                    "a negative DIV of an unsigned number and a fraction or text");
              }
              return v.value(0);
            });
  }

  /** On MariaDB, a DOUBLE may be as unsigned as the number that it was computed from. */
  private static boolean mayBeUnsigned(Expression value) {
    return value.type().isFloatingPoint()
        ? value.contains(node -> node.type().unsigned())
        : value.type().unsigned();
  }

  /** A negative quotient that is too small for its digits is a zero that is less than 0. */
  static Expression quotient(Expression operand, Settings settings) {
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
}
