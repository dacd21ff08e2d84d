package io.mzmysql.sql.expr;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds comparisons, BETWEEN, IN and LIKE. */
public final class Comparisons {
  /** Nested repeats multiply, so without a limit a short statement could run for ever. */
  private static final int MAX_REPEATED_NODES = 10_000;

  private Comparisons() {}

  public static Comparands coerce(Expression left, Expression right) {
    return Comparands.ofPair(left, right, "=");
  }

  public static Expression compare(
      Comparison.Operator operator, Expression left, Expression right) {
    Comparands pair = Comparands.ofPair(left, right, operator.symbol());
    int scale = Math.max(Comparands.scale(left.type()), Comparands.scale(right.type()));
    if (pair.ordering().domain() == Ordering.Domain.DOUBLE
        && scale < MySqlType.FLOATING
        && (left.type().isFloatingPoint() || right.type().isFloatingPoint())) {
      return approximately(operator, pair, scale);
    }
    return Constants.fold(new Comparison(operator, pair.get(0), pair.get(1), pair.ordering()));
  }

  /** Numbers that both have a fixed scale, such as FLOAT(7,2), are equal if they print alike. */
  private static Expression approximately(
      Comparison.Operator operator, Comparands pair, int scale) {
    double tolerance = 5 / Math.pow(10, scale + 1);
    boolean nullSafe = operator == Comparison.Operator.NULL_SAFE_EQUAL;
    return Call.of(
        operator.symbol(),
        pair.operands(),
        MySqlType.BOOLEAN,
        !nullSafe,
        operands ->
            frame -> {
              var a = (Double) operands.get(0).evaluate(frame);
              var b = (Double) operands.get(1).evaluate(frame);
              if (a == null || b == null) {
                return nullSafe ? Truth.of(a == null && b == null) : null;
              }
              return Truth.of(operator.holds(Math.abs(a - b) < tolerance ? 0 : a.compareTo(b)));
            });
  }

  public static Expression between(Expression operand, Expression low, Expression high) {
    if (operand.type().hasDate()
        && low instanceof Literal
        && low.type().isText()
        && low.equals(high)) {
      // MySQL makes it an equality, which rejects text that is no date.
      return compare(Comparison.Operator.EQUAL, operand, low);
    }
    Comparands all = Comparands.ofRange(operand, low, high);
    return Constants.fold(new Between(all.get(0), all.get(1), all.get(2), all.ordering()));
  }

  /** Items of different kinds each compare in their own way, as an OR of lists. */
  public static Expression in(Expression operand, List<Expression> items) {
    if (items.size() == 1) {
      return compare(Comparison.Operator.EQUAL, operand, items.get(0));
    }
    List<Expression> lists = new ArrayList<>();
    for (Comparands group : Comparands.ofList(operand, items)) {
      List<Expression> members = group.operands().subList(1, group.operands().size());
      lists.add(Constants.fold(new InList(group.get(0), members, group.ordering())));
    }
    if (lists.size() == 1) {
      return lists.get(0);
    }
    requireRepeatable(operand, "IN over values of mixed types");
    return Operators.or(lists);
  }

  /** Without an ESCAPE clause, pass null. */
  public static Expression like(
      Expression operand, Expression pattern, @Nullable Expression escape, Settings settings) {
    Collations.Derived collation = Collations.forComparison(List.of(operand, pattern), "like");
    String standard = settings.sqlMode().has(Flag.NO_BACKSLASH_ESCAPES) ? "" : "\\";
    Expression mark = escape == null ? Literal.text(standard, settings.collation()) : escape;
    if (!mark.constant()) {
      throw SqlError.wrongArguments("ESCAPE");
    }
    return Constants.fold(
        new Like(
            Collations.adopt(operand, collation),
            Collations.adopt(pattern, collation),
            Conversions.string(mark, collation)));
  }

  /** The equality of a simple CASE. */
  static Expression matches(Expression operand, Expression candidate) {
    Comparands pair = Comparands.ofCase(operand, candidate);
    return Constants.fold(
        new Comparison(Comparison.Operator.EQUAL, pair.get(0), pair.get(1), pair.ordering()));
  }

  /** Guards a rewrite that evaluates the operand more than once. */
  public static void requireRepeatable(Expression operand, String operation) {
    int[] nodes = {0};
    if (operand.contains(node -> ++nodes[0] > MAX_REPEATED_NODES)) {
      throw SqlError.unsupported("an operand of " + operation + " of more than 10,000 terms");
    }
    if (operand.contains(node -> node instanceof Call call && !call.repeatable())) {
      throw SqlError.unsupported("RAND() and its like as the operand of " + operation);
    }
  }
}
