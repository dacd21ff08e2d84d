package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import java.util.List;
import java.util.stream.Stream;

/** Builds CASE. */
public final class Conditionals {
  private Conditionals() {}

  /** {@code CASE WHEN condition THEN result ... ELSE otherwise END}; with no ELSE, pass NULL. */
  public static Expression searched(
      List<Expression> conditions,
      List<Expression> results,
      Expression otherwise,
      Settings settings) {
    List<Expression> branches = Stream.concat(results.stream(), Stream.of(otherwise)).toList();
    TypeMerger.Merged merged = TypeMerger.merge(branches, "case", settings);
    return new Case(
        conditions.stream().map(Operators::condition).toList(),
        branches.stream()
            .map(
                branch ->
                    branch(
                        merged.type().hasDate() ? ZeroParts.accepted(branch) : branch,
                        merged.type()))
            .toList(),
        merged.type(),
        merged.coercibility());
  }

  /** {@code CASE operand WHEN candidate THEN result ... ELSE otherwise END}. */
  public static Expression simple(
      Expression operand,
      List<Expression> candidates,
      List<Expression> results,
      Expression otherwise,
      Settings settings) {
    if (candidates.size() > 1) {
      Comparisons.requireRepeatable(operand, "CASE");
    }
    List<Expression> conditions =
        candidates.stream().map(candidate -> Comparisons.matches(operand, candidate)).toList();
    return searched(conditions, results, otherwise, settings);
  }

  /** A conversion here is not folded, so that {@link Case#map} finds the branch as written. */
  private static Expression branch(Expression branch, MySqlType type) {
    MySqlType own = branch.type();
    if (type.kind() == Kind.DECIMAL) {
      if (own.kind() == Kind.BIT) {
        throw SqlError.unsupported("IF or CASE that chooses between BIT and DECIMAL");
      }
      return own.kind() == Kind.DECIMAL
          ? branch
          : new Conversion(branch, Types.decimal(Types.precision(own), 0), Coercibility.NUMERIC);
    }
    boolean sameValues =
        (own.isInteger() && type.isInteger())
            || (own.isText() && own.collation().equals(type.collation()))
            || own.equals(type);
    Expression source =
        (type.isFloatingPoint() && own.isNumeric()) ? Conversions.number(branch) : branch;
    return sameValues ? branch : new Conversion(source, type, Coercibility.of(type));
  }
}
