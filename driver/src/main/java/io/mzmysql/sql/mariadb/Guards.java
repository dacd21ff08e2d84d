package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.function.Arguments;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Refuses, when a row brings one, the rare values for which MariaDB's answer is not MySQL's. */
final class Guards {

  /** Passes strings and ordinary numbers, up to a number that only MariaDB takes. */
  private static final Pattern LAX_NUMBER =
      Pattern.compile(
          "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\"\\d]|\\d++(?!\\.(?!\\d)|[eE]\\+?\\d{3}))*+\\d");

  private Guards() {}

  /** The operand at a position, which is of a kind. */
  static Expression operand(
      String operation, List<Expression> all, int position, Operand kind, Settings settings) {
    Expression operand =
        ofOperation(
            operation,
            DateGuards.operand(operation, all.get(position), kind, settings),
            all,
            settings);
    return position == 0 ? DateGuards.first(operation, operand, settings) : operand;
  }

  private static Expression ofOperation(
      String operation, Expression operand, List<Expression> all, Settings settings) {
    return switch (operation) {
      case MariaDb.COMPARISON, "IN", "BETWEEN", "CASE" ->
          DateGuards.compared(NumberGuards.quotient(operand, settings), all, settings);
      case "FROM_UNIXTIME", "SEC_TO_TIME" -> NumberGuards.quotient(operand, settings);
      case "CAST AS UNSIGNED" -> NumberGuards.unsigned(operand, settings);
      case "GREATEST", "LEAST" -> NumberGuards.extreme(operation, operand, all, settings);
      case "IF" -> unlessAllNull(operation, operand, all.stream().skip(1).toList());
      case "JSON_ARRAY", "JSON_ARRAYAGG" -> unlessAllNull(operation, operand, all);
      case "LOCATE", "INSTR", "POSITION", "REPLACE", "SUBSTRING_INDEX", "TRIM" ->
          withOneCollation(operation, operand, all, settings);
      case "COLLATION" -> withOneName(operand, settings);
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
      case "JSON_VALID" ->
          only(
              operand,
              text -> !LAX_NUMBER.matcher((String) text).lookingAt(),
              "JSON_VALID of a number such as 1. or 1e999",
              settings);
      default -> operand;
    };
  }

  /** From nothing but NULL, MariaDB makes a binary string. */
  private static Expression unlessAllNull(
      String operation, Expression operand, List<Expression> values) {
    if (values.stream().allMatch(each -> each.type().kind() == Kind.NULL)) {
      throw MariaDb.refusal(operation + " of nothing but NULL");
    }
    return operand;
  }

  /** MySQL searches under the collation of the subject, where MariaDB needs a common one. */
  private static Expression withOneCollation(
      String operation, Expression operand, List<Expression> all, Settings settings) {
    List<Expression> texts = all.stream().filter(each -> !each.type().isNumeric()).toList();
    if (texts.size() > 1
        && Collations.forResult(texts, operation, settings).coercibility() == Coercibility.NONE) {
      throw MariaDb.refusal(operation + " over a mix of collations");
    }
    return operand;
  }

  /** The mirror does not keep whether a collation was named by its alias. */
  private static Expression withOneName(Expression text, Settings settings) {
    if (settings.dialect() != Dialect.MARIADB_10
        && text.type().collation().name().matches("utf8mb4_(uca1400_.*)?nopad_.*")) {
      throw MariaDb.refusal("COLLATION() of a collation that also has a name with 0900");
    }
    return text;
  }

  /** The value, with a refusal of the feature for one that fails the test. */
  static Expression only(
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
