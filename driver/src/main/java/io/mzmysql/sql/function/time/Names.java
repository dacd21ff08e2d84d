package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of months and days under {@code lc_time_names = en_US}. */
final class Names {
  static final List<String> MONTHS =
      List.of(
          "January February March April May June July August September October November December"
              .split(" "));

  /** From Monday. */
  static final List<String> DAYS =
      List.of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" "));

  static final int LONGEST = 9;
  static final int ABBREVIATED = 3;

  private Names() {}

  static @Nullable String month(long date) {
    return DateTimes.month(date) == 0 ? null : MONTHS.get(DateTimes.month(date) - 1);
  }

  static String day(long date) {
    return DAYS.get(Calendar.weekday(Calendar.dayNumber(date)));
  }

  static void requireEnglish(Settings settings) {
    if (!settings.timeNames().equals("en_US")) {
      throw SqlError.unsupported(
          "the names of months and days under lc_time_names = " + settings.timeNames());
    }
  }
}
