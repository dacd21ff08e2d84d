package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import java.util.List;

/** MariaDB's types of computed integers. It calls one of up to nine digits an INT. */
final class Integers {
  private static final int INT_DIGITS = 9;

  private static final String TO_TENS = "to tens";

  private Integers() {}

  static Expression narrowed(Expression value) {
    MySqlType type = value.type();
    return type.kind() == Kind.BIGINT && Types.precision(type) <= INT_DIGITS
        ? as(value, MySqlType.integer(Kind.INT, type.unsigned()).withLength(type.length()))
        : value;
  }

  /** ROUND, TRUNCATE, CEIL or FLOOR of an integer keeps its type, unless a digit may be added. */
  static Expression rounded(
      Expression operand, Expression result, boolean mayGrow, Settings settings) {
    MySqlType type = operand.type().withZerofill(false);
    if (!mayGrow) {
      return as(result, type);
    }
    int digits = Types.precision(type) + 1;
    MySqlType wider =
        narrowed(operand).type().kind() == Kind.BIGINT
            ? Types.decimal(digits, 0).withUnsigned(type.unsigned())
            : Types.integer(digits, type.unsigned());
    var call = new Arguments(TO_TENS, List.of(Conversions.to(result, wider)), settings);
    // A folded constant would no longer be known as such.
    return (result.constant() ? call.unrepeatable() : call).returns(wider, v -> v.value(0));
  }

  /** Whether MariaDB makes a DECIMAL of it depends on more of its operand's type than is known. */
  static boolean isRoundedToTens(Expression value) {
    return value instanceof Call call && call.name().equals(TO_TENS);
  }

  /** The value as a short integer, if it has no more digits than those. */
  static Expression within(Expression value, int digits) {
    return digits <= INT_DIGITS && Types.precision(value.type()) > INT_DIGITS
        ? as(value, Types.integer(digits, value.type().unsigned()))
        : value;
  }

  static Expression as(Expression value, MySqlType type) {
    return value.type().equals(type)
        ? value
        : Call.unary("integer type", value, type, false, (v, frame) -> v);
  }
}
