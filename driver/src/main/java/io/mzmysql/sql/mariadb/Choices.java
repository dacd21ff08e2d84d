package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Types;
import java.util.List;

/**
 * Gives the alternatives of CASE, COALESCE, GREATEST or UNION the types from which MariaDB merges.
 */
final class Choices {
  private Choices() {}

  /** For CASE and the functions other than IF, to which NULL is a signed number. */
  static List<Expression> chosen(List<Expression> branches) {
    boolean mixed =
        branches.stream().anyMatch(each -> each.type().kind() == Kind.NULL)
            && branches.stream().anyMatch(each -> each.type().unsigned());
    return mixed && areIntegers(branches) ? asDecimals(branches) : merged(branches);
  }

  static List<Expression> merged(List<Expression> branches) {
    List<MySqlType> types =
        branches.stream().map(Expression::type).filter(type -> type.kind() != Kind.NULL).toList();
    if (areIntegers(branches) && types.stream().map(MySqlType::unsigned).distinct().count() > 1) {
      return asDecimals(branches);
    }
    if (areIntegers(branches) && types.stream().anyMatch(type -> type.kind() == Kind.INT)) {
      return branches.stream().map(Integers::narrowed).toList();
    }
    boolean wide =
        types.stream().anyMatch(type -> type.isInteger() && type.integerBytes() >= Integer.BYTES);
    return wide ? branches.stream().map(Choices::widened).toList() : branches;
  }

  private static boolean areIntegers(List<Expression> branches) {
    return branches.stream()
        .allMatch(each -> each.type().isInteger() || each.type().kind() == Kind.NULL);
  }

  /** A choice between signed and unsigned integers is a DECIMAL. */
  private static List<Expression> asDecimals(List<Expression> branches) {
    return branches.stream()
        .map(
            each ->
                each.type().isInteger()
                    ? Conversions.to(
                        each,
                        Types.decimal(Types.precision(each.type()), 0)
                            .withUnsigned(each.type().unsigned()))
                    : each)
        .toList();
  }

  /** Beside an INT or BIGINT, a FLOAT becomes a DOUBLE. */
  private static Expression widened(Expression branch) {
    return branch.type().kind() == Kind.FLOAT
        ? Call.unary("double", branch, MySqlType.DOUBLE, false, (value, frame) -> value)
        : branch;
  }
}
