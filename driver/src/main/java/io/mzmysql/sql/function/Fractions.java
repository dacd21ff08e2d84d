package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Moment;

/** How many digits of a second an argument brings to a temporal result. */
public final class Fractions {
  private Fractions() {}

  public static int ofDateTime(Expression argument) {
    return of(argument, false);
  }

  public static int ofTime(Expression argument) {
    return of(argument, true);
  }

  /** The scale of the argument as a number of seconds. */
  public static int ofNumber(Expression argument) {
    MySqlType type = argument.type();
    boolean scaled =
        Types.isNumber(type)
            || type.isTemporal()
            || type.kind() == Kind.NULL
            || argument instanceof BinaryLiteral;
    return scaled ? Math.min(type.scale(), Times.MAX_FSP) : Times.MAX_FSP;
  }

  /** A precision that was written in the statement. */
  public static int checked(long fsp, String where) {
    if (fsp < 0 || fsp > Times.MAX_FSP) {
      throw tooPrecise(fsp, where, Times.MAX_FSP);
    }
    return (int) fsp;
  }

  static SqlError tooPrecise(long precision, String where, int most) {
    return new SqlError(
        1426,
        "42000",
        "Too-big precision %d specified for '%s'. Maximum is %d."
            .formatted(precision, where, most));
  }

  private static int of(Expression argument, boolean time) {
    MySqlType type = argument.type();
    Literal known = type.isText() || type.isBinary() ? Constants.literal(argument) : null;
    Object text = known == null ? null : known.value();
    Moment read = text == null ? null : TemporalConverters.read(text, type, time);
    return read == null ? ofNumber(argument) : read.fsp();
  }
}
