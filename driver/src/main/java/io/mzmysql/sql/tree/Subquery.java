package io.mzmysql.sql.tree;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Literal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * EXISTS, or a scalar subquery. IN, ANY and ALL are built from EXISTS.
 *
 * @param imports the values that it takes from the enclosing query, which are its children
 * @param value what a scalar subquery gives for its one row
 * @param free the slots that the relation and the value read without defining them
 */
public record Subquery(
    boolean exists, List<Definition> imports, Relation relation, Expression value, BitSet free)
    implements Expression {

  /** A frame that can run subqueries. */
  public interface Runner extends Frame {
    @Nullable Object run(Subquery subquery);
  }

  public static Subquery exists(List<Definition> imports, Relation relation) {
    return of(true, imports, relation, Literal.TRUE);
  }

  public static Subquery scalar(List<Definition> imports, Relation relation, Expression value) {
    return of(false, imports, relation, value);
  }

  private static Subquery of(
      boolean exists, List<Definition> offered, Relation relation, Expression value) {
    BitSet free = Slots.read(value);
    free.andNot(Slots.defined(relation));
    free.or(Slots.free(relation));
    List<Definition> used = offered.stream().filter(each -> free.get(each.slot().index())).toList();
    return new Subquery(exists, used, relation, value, free);
  }

  @Override
  public MySqlType type() {
    return value.type();
  }

  @Override
  public boolean nullable() {
    return !exists;
  }

  @Override
  public Coercibility coercibility() {
    return value.coercibility();
  }

  @Override
  public List<Expression> children() {
    return Definition.values(imports);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    List<Definition> changed =
        IntStream.range(0, children.size())
            .mapToObj(i -> new Definition(imports.get(i).slot(), children.get(i)))
            .toList();
    return new Subquery(exists, changed, relation, value, free);
  }

  @Override
  public boolean constant() {
    return false;
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return ((Runner) frame).run(this);
  }

  /** No two relations have the same slots, so comparing them in depth would only take time. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Subquery that
        && relation == that.relation
        && value.equals(that.value)
        && imports.equals(that.imports);
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(relation);
  }
}
