package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CASE and IF. As in MySQL, a DECIMAL result keeps the scale of its branch until it is {@link
 * Conversions#stored}.
 *
 * @param results one for each condition, then the ELSE
 */
public record Case(
    List<Expression> conditions,
    List<Expression> results,
    MySqlType type,
    Coercibility coercibility)
    implements Expression {

  @Override
  public boolean nullable() {
    return results.stream().anyMatch(Expression::nullable);
  }

  @Override
  public List<Expression> children() {
    return Stream.concat(conditions.stream(), results.stream()).toList();
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    int count = conditions.size();
    return new Case(
        children.subList(0, count), children.subList(count, children.size()), type, coercibility);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    int branch = 0;
    while (branch < conditions.size() && !Truth.holds(conditions.get(branch).evaluate(frame))) {
      branch++;
    }
    return results.get(branch).evaluate(frame);
  }

  /** The same choice with each branch, as it was written, converted straight to another type. */
  public Case map(MySqlType target, Coercibility firmness, UnaryOperator<Expression> conversion) {
    List<Expression> converted = results.stream().map(Case::asWritten).map(conversion).toList();
    return new Case(conditions, converted, target, firmness);
  }

  private static Expression asWritten(Expression result) {
    return result instanceof Conversion merged && !merged.type().equals(merged.operand().type())
        ? merged.operand()
        : result;
  }
}
