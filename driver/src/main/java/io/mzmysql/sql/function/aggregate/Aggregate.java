package io.mzmysql.sql.function.aggregate;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.SqlError;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate in an expression. Whoever groups the rows puts a slot in its place.
 *
 * @param name COUNT, SUM, MIN, MAX or another function; with the children it decides the result
 * @param children the arguments, then the sort keys of GROUP_CONCAT
 */
public record Aggregate(
    String name,
    List<Expression> children,
    boolean distinct,
    MySqlType type,
    boolean nullable,
    Coercibility coercibility,
    Supplier<Accumulator> accumulators)
    implements Expression {

  public Accumulator newAccumulator() {
    return accumulators.get();
  }

  @Override
  public Expression withChildren(List<Expression> others) {
    return new Aggregate(name, others, distinct, type, nullable, coercibility, accumulators);
  }

  @Override
  public boolean constant() {
    return false;
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    throw new SqlError(1111, "HY000", "Invalid use of group function");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Aggregate that
        && name.equals(that.name)
        && distinct == that.distinct
        && children.equals(that.children);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + children.hashCode();
  }
}
