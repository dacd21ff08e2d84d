package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.Times;
import java.util.List;

/** Gives an expression the type that its context needs, adding a node only if values change. */
public final class Conversions {
  private Conversions() {}

  /** The expression as exactly that type, such as the merged type of a UNION's column. */
  public static Expression to(Expression operand, MySqlType type) {
    if (operand.type().equals(type)) {
      return stored(operand);
    }
    if (operand instanceof Case choice && type.isTemporal() && !choice.type().isTemporal()) {
      return choice.map(type, Coercibility.NUMERIC, branch -> to(branch, type));
    }
    if (type.isNumeric()) {
      return numeric(operand, type);
    }
    return convert(
        type.kind() == Kind.JSON ? unrounded(operand) : operand, type, Coercibility.of(type));
  }

  /**
   * The value as a temporary table holds it: in UNION, DISTINCT, a group key or a derived table.
   */
  public static Expression stored(Expression operand) {
    return hasInnerScale(operand)
        ? convert(operand, operand.type(), Coercibility.NUMERIC)
        : operand;
  }

  /** The value without its inner digits, for good. */
  public static Expression withoutInnerDigits(Expression value) {
    return hasInnerScale(value)
        ? Call.unary("stored", stored(value), value.type(), false, (v, f) -> v)
        : value;
  }

  /** An operand of arithmetic: an integer, a DECIMAL with its inner digits, or floating point. */
  public static Expression number(Expression operand) {
    MySqlType type = operand.type();
    if (operand instanceof BinaryLiteral literal) {
      return literal.number();
    }
    if (type.isNumeric()) {
      return unrounded(operand);
    }
    if (type.isTemporal() && type.scale() > 0) {
      return numeric(operand, Types.decimal(Types.precision(type), type.scale()));
    }
    if (type.isTemporal() || Types.isIntegral(type)) {
      return numeric(operand, Types.integer(Types.precision(type), type.unsigned()));
    }
    return numeric(operand, Types.real(type.kind() == Kind.NULL ? 0 : MySqlType.FLOATING));
  }

  /** The operand of a numeric function of one argument, to which a temporal value is a DOUBLE. */
  public static Expression plainNumber(Expression operand) {
    MySqlType type = operand.type();
    if (operand instanceof BinaryLiteral) {
      return numeric(operand, Types.real(0).withUnsigned(number(operand).type().unsigned()));
    }
    return type.isTemporal() ? numeric(operand, Types.real(type.scale())) : number(operand);
  }

  /** A 64-bit integer, which is unsigned if the operand is. */
  public static Expression integer(Expression operand) {
    MySqlType type = operand.type();
    if (type.isInteger()) {
      return operand;
    }
    if (operand instanceof Case choice && type.isFloatingPoint()) {
      return choice.map(MySqlType.BIGINT, Coercibility.NUMERIC, Conversions::integer);
    }
    if (type.isFloatingPoint()
        && !operand.children().isEmpty()
        && !(operand instanceof OwnConversion)) {
      return Call.unary(
          "integer", operand, MySqlType.BIGINT, false, (value, frame) -> inRange((Double) value));
    }
    boolean unsigned = type.unsigned() || operand instanceof BinaryLiteral;
    return numeric(operand, unsigned ? MySqlType.BIGINT_UNSIGNED : MySqlType.BIGINT);
  }

  /** A DECIMAL with all of the operand's digits. */
  public static Expression decimal(Expression operand) {
    MySqlType type = operand.type();
    if (type.kind() == Kind.DECIMAL) {
      return unrounded(operand);
    }
    boolean exact =
        Types.isIntegral(type) || (type.isTemporal() && !(operand instanceof ShownTime));
    return numeric(
        operand, exact ? Types.decimal(Types.precision(type), type.scale()) : Types.ANY_DECIMAL);
  }

  /** A FLOAT or DOUBLE. */
  public static Expression real(Expression operand) {
    return operand.type().isFloatingPoint() && !(operand instanceof Case)
        ? operand
        : numeric(operand, MySqlType.DOUBLE);
  }

  /** A DATE, DATETIME or TIMESTAMP; NULL where the operand does not read as one. */
  public static Expression dateTime(Expression operand) {
    Expression date = ZeroParts.accepted(operand);
    return date.type().hasDate() ? date : to(date, MySqlType.dateTime(Times.MAX_FSP));
  }

  /** A TIME; NULL where the operand does not read as one. */
  public static Expression time(Expression operand) {
    return operand.type().kind() == Kind.TIME
        ? ShownTime.withHiddenDigits(operand)
        : to(operand, MySqlType.time(Times.MAX_FSP));
  }

  /** Text or a binary string, in the operand's own collation if it has one. */
  public static Expression string(Expression operand, Settings settings) {
    return string(operand, Collations.forResult(List.of(operand), "", settings));
  }

  /** Text of the collation, or a binary string under the binary one. */
  public static Expression string(Expression operand, Collations.Derived target) {
    MySqlType type = operand.type();
    Collation collation = target.collation();
    boolean explicit = target.coercibility() == Coercibility.EXPLICIT;
    if ((type.isText() || type.isBinary())
        && type.collation().equals(collation)
        && !(explicit && operand.coercibility() != Coercibility.EXPLICIT)) {
      return operand instanceof BinaryLiteral literal ? literal.string() : operand;
    }
    long length =
        Types.characters(type) * (collation.isBinary() ? type.characterSet().maxBytes() : 1);
    MySqlType string = Types.string(length, collation);
    if (operand instanceof Case choice && Types.isNumber(type)) {
      return choice.map(string, target.coercibility(), branch -> string(branch, target));
    }
    return convert(operand, string, target.coercibility());
  }

  /** Whether a DECIMAL is computed with another scale than that of its type. */
  public static boolean hasInnerScale(Expression operand) {
    if (operand instanceof Case choice && choice.type().kind() == Kind.DECIMAL) {
      return choice.results().stream()
          .anyMatch(
              result -> result.type().scale() != choice.type().scale() || hasInnerScale(result));
    }
    return operand instanceof Rounded;
  }

  /** A column stops at the ends of the range, but a computed DOUBLE must be within it. */
  private static long inRange(double value) {
    if (value >= 0x1p63 || value < -0x1p63) {
      throw SqlError.outOfRange("BIGINT", "conversion from DOUBLE");
    }
    return (long) Math.rint(value);
  }

  private static Expression unrounded(Expression operand) {
    if (operand instanceof Case choice && hasInnerScale(choice)) {
      return choice.map(choice.type(), choice.coercibility(), Conversions::decimal);
    }
    return operand instanceof Rounded rounded ? unrounded(rounded.operand()) : operand;
  }

  private static Expression numeric(Expression operand, MySqlType type) {
    if (operand instanceof Case choice) {
      return choice.map(type, Coercibility.NUMERIC, branch -> numeric(branch, type));
    }
    return convert(unrounded(operand), type, Coercibility.NUMERIC);
  }

  private static Expression convert(Expression operand, MySqlType type, Coercibility coercibility) {
    Expression source = operand instanceof OwnConversion own ? own.sourceFor(type) : operand;
    boolean asNumber = operand instanceof BinaryLiteral && Types.isNumber(type);
    if (!type.isText() && !type.isBinary()) {
      source = ShownTime.withHiddenDigits(source);
    }
    return Constants.fold(new Conversion(asNumber ? number(operand) : source, type, coercibility));
  }
}
