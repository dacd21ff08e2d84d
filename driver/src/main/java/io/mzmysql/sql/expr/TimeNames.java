package io.mzmysql.sql.expr;

import java.util.List;

/** The names of months, and of days from Monday, under one {@code lc_time_names}. */
public record TimeNames(
    List<String> months, List<String> shortMonths, List<String> days, List<String> shortDays) {
  public static final String ENGLISH_LOCALE = "en_US";
  public static final TimeNames ENGLISH =
      new TimeNames(
          words(
              "January February March April May June July August September October November December"),
          words("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
          words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
          words("Mon Tue Wed Thu Fri Sat Sun"));

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
