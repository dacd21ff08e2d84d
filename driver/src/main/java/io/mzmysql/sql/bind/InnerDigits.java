package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation.Aggregation;
import io.mzmysql.sql.tree.Slots;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Drops the hidden digits of DECIMAL values where MySQL does. It divides to more digits than it
 * shows, and loses the extra ones when a value passes through a temporary table: {@code AVG(x) * 3}
 * may be 8.0000 or 8.0001. {@link UpstreamPlan} tells where those tables are.
 */
final class InnerDigits {
  private InnerDigits() {}

  /** Passes a value through something that keeps all of its digits. */
  static Expression through(Expression value, UnaryOperator<Expression> carrier) {
    return Conversions.hasInnerScale(value)
        ? new Rounded(carrier.apply(Conversions.decimal(value)))
        : carrier.apply(value);
  }

  /** An expression over single rows, once its value has been stored. */
  static Expression stored(Expression value) {
    return stored(value, Rounded::new);
  }

  private static Expression stored(Expression value, UnaryOperator<Expression> storing) {
    if (value instanceof Conversion) {
      return value.withChildren(
          value.children().stream().map(each -> stored(each, storing)).toList());
    }
    boolean hidden =
        isDecimal(value) && !(value instanceof Rounded) && value.contains(InnerDigits::hidesDigits);
    return hidden ? storing.apply(value) : value;
  }

  /** A grouping in which the running value of each aggregate is stored after each row. */
  static Aggregation storedInTable(Aggregation groups) {
    return withQuotients(groups, Rounded::new);
  }

  /** Changes those arguments of the aggregates that a table would store with fewer digits. */
  static Aggregation withQuotients(Aggregation groups, UnaryOperator<Expression> change) {
    List<Definition> aggregates =
        groups.aggregates().stream()
            .map(each -> new Definition(each.slot(), storedArguments(each.value(), change)))
            .toList();
    return new Aggregation(groups.input(), groups.keys(), aggregates, groups.rollup());
  }

  private static Expression storedArguments(
      Expression aggregate, UnaryOperator<Expression> storing) {
    return aggregate.withChildren(
        aggregate.children().stream()
            .map(each -> each.contains(InnerDigits::divides) ? stored(each, storing) : each)
            .toList());
  }

  /**
   * Changes expressions that are computed from stored parts.
   *
   * @param results the slots of aggregates and window functions; a part that reads none is stored
   * @param stored those of them that are stored too
   */
  static UnaryOperator<Expression> overStoredParts(BitSet results, BitSet stored) {
    return value ->
        value.rewrite(
            node -> {
              if (node instanceof Aggregate) {
                return null;
              }
              if (!Slots.read(node).intersects(results)) {
                return node.constant() ? node : stored(node);
              }
              boolean result =
                  node instanceof Slot || (node instanceof Call c && c.name().equals("AVG"));
              if (!result) {
                return null;
              }
              return isDecimal(node) && Slots.read(node).intersects(stored)
                  ? new Rounded(node)
                  : node;
            });
  }

  private static boolean isDecimal(Expression value) {
    return value.type().kind() == MySqlType.Kind.DECIMAL
        && value.type().scale() <= MySqlType.MAX_DECIMAL_SCALE;
  }

  private static boolean hidesDigits(Expression node) {
    return node instanceof Case || divides(node);
  }

  private static boolean divides(Expression node) {
    return node instanceof Arithmetic step && step.operator() == Arithmetic.Operator.DIVIDE;
  }
}
