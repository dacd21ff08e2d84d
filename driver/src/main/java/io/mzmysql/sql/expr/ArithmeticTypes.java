package io.mzmysql.sql.expr;

import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;

/** The result types of the arithmetic operators over numbers. */
final class ArithmeticTypes {
  private ArithmeticTypes() {}

  static MySqlType result(
      Arithmetic.Operator operator, MySqlType a, MySqlType b, Settings settings) {
    if (operator == Arithmetic.Operator.INTEGER_DIVIDE) {
      int digits = a.isFloatingPoint() ? 20 : Types.integerDigits(a) + b.scale();
      return Types.integer(digits, a.unsigned() || b.unsigned());
    }
    int scale = Math.max(a.scale(), b.scale());
    int increment = settings.divPrecisionIncrement();
    if (a.isFloatingPoint() || b.isFloatingPoint()) {
      return Types.real(operator == Arithmetic.Operator.DIVIDE ? scale + increment : scale)
          .withUnsigned(
              operator == Arithmetic.Operator.MODULO ? a.unsigned() : a.unsigned() && b.unsigned());
    }
    int digits = Math.max(Types.integerDigits(a), Types.integerDigits(b));
    MySqlType exact =
        switch (operator) {
          case ADD, SUBTRACT -> Types.decimal(digits + 1 + scale, scale);
          case MULTIPLY ->
              Types.decimal(Types.precision(a) + Types.precision(b), a.scale() + b.scale());
          case DIVIDE ->
              Types.decimal(Types.precision(a) + b.scale() + increment, a.scale() + increment);
          case MODULO, INTEGER_DIVIDE ->
              Types.decimal(Math.max(Types.precision(a), Types.precision(b)), scale);
        };
    boolean integer = a.isInteger() && b.isInteger() && operator != Arithmetic.Operator.DIVIDE;
    boolean unsigned =
        operator == Arithmetic.Operator.MODULO
            ? a.unsigned()
            : integer ? a.unsigned() || b.unsigned() : a.unsigned() && b.unsigned();
    if (operator == Arithmetic.Operator.SUBTRACT
        && settings.sqlMode().has(Flag.NO_UNSIGNED_SUBTRACTION)) {
      unsigned = false;
    }
    return integer ? Types.integer(exact.precision(), unsigned) : exact.withUnsigned(unsigned);
  }
}
