package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function applied to arguments that already have the types it needs.
 *
 * @param name with the arguments and the type, it decides the result
 * @param repeatable false if equal arguments may give different results in one statement
 * @param code makes the evaluator for a list of arguments
 */
public record Call(
    String name,
    List<Expression> children,
    MySqlType type,
    boolean nullable,
    Coercibility coercibility,
    boolean repeatable,
    Function<List<Expression>, Evaluator> code,
    Evaluator evaluator)
    implements Expression {

  /** A function bound to its arguments. */
  @FunctionalInterface
  public interface Evaluator {
    @Nullable Object evaluate(Frame frame);
  }

  /** A function of one value that is NULL for NULL. */
  public static Expression unary(
      String name, Expression operand, MySqlType type, boolean nullable, Converter body) {
    Function<List<Expression>, Evaluator> code =
        arguments -> {
          Expression argument = arguments.get(0);
          return frame -> {
            Object value = argument.evaluate(frame);
            return value == null ? null : body.apply(value, frame);
          };
        };
    return of(name, List.of(operand), type, nullable || operand.nullable(), code);
  }

  /** A repeatable function whose result has the coercibility of a column. */
  static Expression of(
      String name,
      List<Expression> arguments,
      MySqlType type,
      boolean nullable,
      Function<List<Expression>, Evaluator> code) {
    Coercibility coercibility = Coercibility.of(type);
    return Constants.fold(
        new Call(name, arguments, type, nullable, coercibility, true, code, code.apply(arguments)));
  }

  @Override
  public Expression withChildren(List<Expression> others) {
    return new Call(
        name, others, type, nullable, coercibility, repeatable, code, code.apply(others));
  }

  @Override
  public boolean constant() {
    return repeatable && children.stream().allMatch(Expression::constant);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return evaluator.evaluate(frame);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Call that
        && name.equals(that.name)
        && type.equals(that.type)
        && children.equals(that.children);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + children.hashCode();
  }

  @Override
  public String toString() {
    return name + children;
  }
}
