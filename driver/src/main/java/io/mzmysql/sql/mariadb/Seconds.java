package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Fractions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Fractions of a second, which MariaDB cuts off where MySQL rounds them. */
final class Seconds {
  private Seconds() {}

  /** The operand of a cast to DATETIME or TIME, with no more digits than the cast keeps. */
  static Expression cut(Expression operand, int digits) {
    Expression moment = operand.type().isTemporal() ? operand : Conversions.dateTime(operand);
    MySqlType type = moment.type();
    if (type.scale() <= digits) {
      return moment;
    }
    long unit = Times.unit(digits);
    return Call.unary(
        "cut to " + digits,
        moment,
        type,
        false,
        (value, frame) ->
            type.hasDate() ? Calendar.cut((Long) value, digits) : (Long) value / unit * unit);
  }

  /** Constant text with a fraction, as the DATETIME that shows as many digits as it has. */
  static Expression withItsDigits(Expression text) {
    int digits = Fractions.ofDateTime(text);
    return digits == 0 ? text : Conversions.to(text, MySqlType.dateTime(digits));
  }

  /** MariaDB's greatest TIME ends in .999999, and MySQL's has no fraction. */
  static Expression belowLimit(String operation, Expression time) {
    if (time.type().kind() != Kind.TIME || time.type().scale() == 0) {
      return time;
    }
    return Call.unary(
        "below limit",
        time,
        time.type(),
        false,
        (value, frame) -> {
          if (Math.abs((Long) value) >= Times.MAX) {
            throw MariaDb.refusal(operation + " with a fraction, past 838 hours");
          }
          return value;
        });
  }

  /** TIME_TO_SEC of a value with a fraction, which it keeps. */
  static Expression of(Arguments a) {
    int scale = a.type(0).scale();
    return new Rounded(
        a.time()
            .nullable()
            .returns(
                Types.decimal(10 + scale, scale),
                v -> within(BigDecimal.valueOf(v.integer(0), Times.MAX_FSP))));
  }

  /**
   * A count of seconds has six digits within if it has a fraction, which makes a quotient longer.
   */
  static BigDecimal within(BigDecimal seconds) {
    return seconds.setScale(seconds.stripTrailingZeros().scale() > 0 ? Times.MAX_FSP : 0);
  }

  /** A count of seconds, unless it has digits past those that the resulting time shows. */
  static Expression shown(String operation, Expression seconds, Settings settings) {
    if (seconds.type().kind() != Kind.DECIMAL) {
      return seconds;
    }
    int scale = Math.min(seconds.type().scale(), Times.MAX_FSP);
    return new Arguments("shown seconds", List.of(Conversions.decimal(seconds)), settings)
        .returns(
            seconds.type(),
            v -> {
              if (v.decimal(0).stripTrailingZeros().scale() > scale) {
                throw MariaDb.refusal(operation + " of seconds with hidden digits; ROUND them");
              }
              return v.decimal(0).setScale(seconds.type().scale(), RoundingMode.UNNECESSARY);
            });
  }
}
