package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** All date and time functions, and what their definitions share. */
public final class TimeFunctions {
  private TimeFunctions() {}

  public static void register(Registry registry) {
    ClockFunctions.register(registry);
    FieldFunctions.register(registry);
    DateFunctions.register(registry);
    DurationFunctions.register(registry);
    DateFormat.register(registry);
    DateScan.register(registry);
  }

  /** A call over arguments that are all dates, and NULL if one has a zero month or day. */
  static Expression ofFullDates(Arguments a, MySqlType type, Arguments.Body body) {
    return a.convert(ZeroParts::rejected)
        .dateTime(0)
        .nullable()
        .returns(type, v -> Calendar.hasZeroPart(v.integer(0)) ? null : body.apply(v));
  }

  /**
   * The type of a result that is a date, a time or both, depending on the text that it came from.
   */
  static MySqlType dynamicType(Settings settings) {
    return MySqlType.fixedChar(29, settings.collation());
  }

  /** Seconds as microseconds, rounded, and held within a range that cannot overflow a date. */
  static long micros(BigDecimal seconds, RoundingMode mode) {
    long micros = Numbers.toLong(seconds.movePointRight(Times.MAX_FSP).setScale(0, mode), false);
    return Math.max(-Long.MAX_VALUE / 2, Math.min(micros, Long.MAX_VALUE / 2));
  }

  /** Reads a TIME, or a DATETIME if the argument has a date too. */
  static @Nullable Moment readTime(Values v, int position) {
    Object value = v.value(position);
    MySqlType type = v.type(position);
    if (!type.isTemporal() && ValueText.of(value, type).indexOf(':') < 0) {
      Moment date = TemporalConverters.read(value, type, false);
      refuseMixing(date != null && date.kind() == Kind.DATE, v);
    }
    return TemporalConverters.readTime(value, type, v.frame());
  }

  static void refuseMixing(boolean mixes, Values v) {
    if (mixes && v.frame().session().settings().dialect().mixesDatesAndTimes()) {
      throw SqlError.unsupported("a date in place of a time, when the server is MySQL 9");
    }
  }
}
