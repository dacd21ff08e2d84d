package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An immutable, typed scalar expression. {@code equals} compares structure. */
public interface Expression {
  MySqlType type();

  /** False only if no row can give NULL. */
  boolean nullable();

  default Coercibility coercibility() {
    return Coercibility.of(type());
  }

  default List<Expression> children() {
    return List.of();
  }

  /** The same operation over other children, which have the types of the present ones. */
  default Expression withChildren(List<Expression> children) {
    return this;
  }

  /** Whether the value is the same throughout one execution. A constant leaf must say so. */
  default boolean constant() {
    List<Expression> children = children();
    return !children.isEmpty() && children.stream().allMatch(Expression::constant);
  }

  /** The value, of the class that {@link MySqlType.Kind} names for the type. */
  @Nullable Object evaluate(Frame frame);

  /** Whether this node or one below it passes the test. */
  default boolean contains(Predicate<Expression> test) {
    if (test.test(this)) {
      return true;
    }
    for (Expression child : children()) {
      if (child.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** Rebuilds the tree from the top. Where the rule gives null, it goes on to the children. */
  default Expression rewrite(Function<Expression, @Nullable Expression> rule) {
    Expression replacement = rule.apply(this);
    if (replacement != null) {
      return replacement;
    }
    return withChildren(children().stream().map(child -> child.rewrite(rule)).toList());
  }
}
