package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.scalar.Calendar;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Refuses a date with a zero month or day where it reaches a date operation through a choice. MySQL
 * then reads it under flags that depend on both, and may give NULL, the date or another branch.
 */
public final class ZeroParts {
  private static final Set<String> EXTREMES = Set.of("GREATEST", "LEAST", "TIMESTAMP");
  private static final Set<String> FIRST_PRESENT = Set.of("COALESCE", "IFNULL");

  private ZeroParts() {}

  /**
   * For an operation that takes such dates. A plain choice hands on a DATE or DATETIME as it is.
   */
  public static Expression accepted(Expression operand) {
    return isChoice(operand) ? guard(operand, false) : operand;
  }

  /** For an operation that needs a whole date. */
  public static Expression rejected(Expression operand) {
    if (operand instanceof Case choice && choice.type().hasDate()) {
      return withResults(choice, ZeroParts::rejected);
    }
    return isChoice(operand) ? guard(operand, true) : operand;
  }

  /** The date, unless it has a zero part. */
  private static Expression refused(Expression date) {
    return Call.unary(
        "whole date",
        date,
        date.type(),
        false,
        (value, frame) -> {
          if (Calendar.hasZeroPart((Long) value)) {
            throw SqlError.unsupported(
                "a date with a zero month or day that goes through IF, CASE, COALESCE, GREATEST or LEAST into another operation");
          }
          return value;
        });
  }

  private static boolean isChoice(Expression node) {
    return node instanceof Case
        || (node instanceof Call call
            && (EXTREMES.contains(call.name()) || FIRST_PRESENT.contains(call.name())))
        || (node instanceof Conversion text && isChoice(text.operand()));
  }

  private static Expression guard(Expression node, boolean all) {
    MySqlType type = node.type();
    if (node instanceof Slot) {
      return type.hasDate() && (all || type.kind() == Kind.TIMESTAMP) ? refused(node) : node;
    }
    if (node instanceof Case choice) {
      return withResults(choice, result -> guard(result, all || !type.hasDate()));
    }
    if (!(node instanceof Conversion) && !isChoice(node)) {
      return node;
    }
    boolean strict = all || (node instanceof Call call && EXTREMES.contains(call.name()));
    return node.withChildren(node.children().stream().map(child -> guard(child, strict)).toList());
  }

  private static Case withResults(Case choice, UnaryOperator<Expression> change) {
    return new Case(
        choice.conditions(),
        choice.results().stream().map(change).toList(),
        choice.type(),
        choice.coercibility());
  }
}
