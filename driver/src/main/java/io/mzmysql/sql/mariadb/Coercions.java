package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The conversions that MariaDB applies to operands and MySQL does not. */
final class Coercions {
  private static final MySqlType POSITION = MySqlType.integer(Kind.SMALLINT, false);

  private Coercions() {}

  static List<Expression> apply(String operation, List<Expression> operands, Settings settings) {
    return switch (operation) {
      case MariaDb.MERGE, "COALESCE", "IFNULL", "GREATEST", "LEAST" -> Choices.chosen(operands);
      case "IF" ->
          Stream.concat(
                  operands.stream().limit(1),
                  Choices.merged(operands.stream().skip(1).toList()).stream())
              .toList();
      default -> operands.stream().map(change(operation, operands, settings)).toList();
    };
  }

  private static UnaryOperator<Expression> change(
      String operation, List<Expression> operands, Settings settings) {
    return switch (operation) {
      case MariaDb.COMPARISON -> compared(operands, settings);
      case "IN" -> listed(operands);
      // MySQL would hand on the DATE of a branch as such.
      case "TIMEDIFF" ->
          operand ->
              operand instanceof Case
                  ? Call.unary("merged", operand, operand.type(), false, (value, frame) -> value)
                  : operand;
      case "BETWEEN", "CASE" -> operand -> besideText(operand, operands);
      case "+",
          "-",
          "*",
          "/",
          "%",
          "DIV",
          "MOD",
          "SUM",
          "AVG",
          "CAST AS SIGNED",
          "CAST AS UNSIGNED",
          "CAST AS DECIMAL" ->
          operand -> number(operation, operand, settings);
      case "LOCATE", "INSTR", "POSITION", "REPLACE", "TRIM", "SUBSTRING_INDEX", "LPAD", "RPAD" ->
          inOneCollation(operation, operands, settings);

      default -> UnaryOperator.identity();
    };
  }

  private static UnaryOperator<Expression> compared(List<Expression> pair, Settings settings) {
    boolean oneExtracted = pair.stream().filter(JsonText::isExtracted).count() == 1;
    boolean texts = pair.stream().allMatch(each -> each.type().isText());
    boolean exact =
        pair.stream().allMatch(e -> e.type().isInteger() || e.type().kind() == Kind.DECIMAL);
    return operand -> {
      if (oneExtracted && JsonText.isExtracted(operand)) {
        return texts ? JsonText.asText(operand, settings) : JsonText.asNumeral(operand, settings);
      }
      if (isPlainText(operand) && pair.stream().anyMatch(each -> each.type().isInteger())) {
        return Conversions.decimal(operand);
      }
      // A quotient is compared as it is shown.
      return exact ? Conversions.withoutInnerDigits(operand) : besideText(operand, pair);
    };
  }

  /** MySQL would cut the text of a row down to a DATE. */
  private static Expression besideText(Expression operand, List<Expression> all) {
    return operand.type().kind() == Kind.DATE
            && all.stream().anyMatch(each -> each.type().isText() && !each.constant())
        ? Conversions.to(operand, MySqlType.dateTime(0))
        : operand;
  }

  /** An integer is compared exactly with text, and with an integer of the other signedness. */
  private static UnaryOperator<Expression> listed(List<Expression> operands) {
    MySqlType sought = operands.get(0).type();
    boolean mixed =
        !operands.stream().skip(1).allMatch(each -> each.constant() && each.type().isInteger());
    return item -> {
      MySqlType type = item.type();
      boolean otherSign =
          type.isInteger()
              && sought.isInteger()
              && type.unsigned() != sought.unsigned()
              && (type.unsigned() ? type : sought).kind() == Kind.BIGINT
              && mixed;
      return otherSign || (sought.isInteger() && isPlainText(item))
          ? Conversions.decimal(item)
          : besideText(item, operands);
    };
  }

  private static boolean isPlainText(Expression operand) {
    return operand.type().isText()
        && !operand.type().isFixedBinary()
        && !JsonText.isExtracted(operand);
  }

  private static Expression number(String operation, Expression operand, Settings settings) {
    if (operation.equals("CAST AS SIGNED")
        && operand.type().kind() == Kind.DECIMAL
        && operand.type().unsigned()) {
      return Call.unary(
          "signed",
          Conversions.decimal(operand),
          operand.type().withUnsigned(false),
          false,
          (value, frame) -> value);
    }
    if (operand.type().kind() == Kind.ENUM) {
      return Call.unary("position", operand, POSITION, false, (value, frame) -> value);
    }
    if (operand.type().kind() == Kind.SET && operand.type().labels().size() < Long.SIZE) {
      return Call.unary("members", operand, MySqlType.BIGINT, false, (value, frame) -> value);
    }
    return JsonText.isExtracted(operand) ? JsonText.asNumeral(operand, settings) : operand;
  }

  /** MySQL takes the collation of the text that is searched or changed. */
  private static UnaryOperator<Expression> inOneCollation(
      String operation, List<Expression> operands, Settings settings) {
    List<Expression> strings = operands.stream().filter(Coercions::isString).toList();
    if (strings.size() < 2) {
      return UnaryOperator.identity();
    }
    var collation = Collations.forResult(strings, operation.toLowerCase(Locale.ROOT), settings);
    return operand -> isString(operand) ? Conversions.string(operand, collation) : operand;
  }

  private static boolean isString(Expression operand) {
    MySqlType type = operand.type();
    return type.isText() || type.isBinary() || type.isLabelled();
  }
}
