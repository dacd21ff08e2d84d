package io.mzmysql.sql.function;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the placeholders of an expression, such as {@code $any}, to columns and literals. */
final class Operands {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$([a-z]+)\\b");

  private static final String COLUMNS =
      "ti|tu|i|iu|b|bu|z|d|dw|f|f2|db|s|sd|ch|tx|sb|sl|vb|dt|dtm|dt3|ts|tm|tm3|y|bt|e|st|j";

  private static final String SIMPLE_UNITS =
      "MICROSECOND|SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|QUARTER|YEAR";

  private static final Map<String, String> CHOICES =
      Map.of(
          "column",
          COLUMNS,
          "any",
          COLUMNS
              + "|NULL|TRUE|0|17|(-7)|20|"
              + "2020|20200229|101112|18446744073709551615|12.35|(-0.5)|2.5e0|''|'ab'|'17'|'12.35'|'2020-02-29'|"
              + "'2020-02-29 13:14:15'|'10:11:12'|0x6162|b'101'|DATE '2020-02-29'|TIME '10:11:12'|"
              + "TIMESTAMP '2020-02-29 13:14:15.678'",
          "few",
          "ti|i|bu|d|db|s|vb|dt|dt3|tm|y|e|NULL|3|1.50|'ab'",
          "string",
          "s|ch|sb|sg|s3|sl|vb|e|i|dt|'AB'|'é'|NULL|DATABASE()",
          "when",
          "dt|dtm|dt3|ts|tm|tm3|sd|i|'2020-01-31'|'2020-12-31 23:59:59.5'|'1 10:11:12'|20200229|NULL",
          "newyear",
          "dt|dtm|'2015-01-01'|'2017-01-01'|'2017-12-31'|'2018-01-01'|'2018-12-31'|'2019-01-01'|'2020-01-01'|"
              + "'2020-12-31'|'2022-01-02'|'2024-12-29'|'0001-01-01'",
          "mode",
          "0|1|2|3|4|5|6|7|9|NULL",
          "simple",
          SIMPLE_UNITS,
          "unit",
          SIMPLE_UNITS
              + "|YEAR_MONTH|DAY_HOUR|DAY_MINUTE|DAY_SECOND|DAY_MICROSECOND|HOUR_MINUTE|HOUR_SECOND|"
              + "HOUR_MICROSECOND|MINUTE_SECOND|MINUTE_MICROSECOND|SECOND_MICROSECOND",
          "loose",
          "'2005/8/1'|'05-8-1'|'5-8-1'|'70.1.2'|'691231'|'20200229'|'200229131415'|'20200229131415.5'|'2002291'|"
              + "'20200229T131415'|' 2020-02-29 '|'2020-02-29x'|'2020-02-29 1'|'2020-02-29 1:2'|'2020-02-29T1:2:3Z'|"
              + "'2020-02-29  1.2.3.4'|'2020 02 29'|'2020-02'|'2020-02-30'|'2020-13-01'|'2020-00-01'|'0000-00-00'|"
              + "'0000-01-01'|'00-00-00'|'2020-02-29 24:00:00'|'2020-12-31 23:59:59.9999995'|"
              + "'9999-12-31 23:59:59.9999995'|'2020-02-29 13:14:15-05:30'|'2020-02-29 13:14:15+15:00'|'10000-01-01'|"
              + "'1:2'|'1:2:3.4'|'-1 2'|'1 2:3:4'|'900:00:00'|'10:61:00'|'12'|'1234567'|'.5'|'1.'|':12'|'1e2'|'+5'|"
              + "'- 5'|'  7  '|'1e400'|'-'|'99999999999999999999'|'-99999999999999999999'|'10:11:12 pm'|"
              + "101|691231|700101|991232|1000101|99991231|101000000|200229131415|20200229131415.55|8385959|"
              + "8390000|(-101112.5)|1261|0|0.5|20200229.5e0");

  private Operands() {}

  static List<String> choices(String placeholder) {
    return List.of(CHOICES.get(placeholder).split("\\|"));
  }

  /** Every combination of choices. Other words after a dollar sign are left alone. */
  static List<String> expand(String template) {
    for (Matcher found = PLACEHOLDER.matcher(template); found.find(); ) {
      if (CHOICES.containsKey(found.group(1))) {
        String before = template.substring(0, found.start());
        List<String> rests = expand(template.substring(found.end()));
        return choices(found.group(1)).stream()
            .flatMap(choice -> rests.stream().map(rest -> before + choice + rest))
            .toList();
      }
    }
    return List.of(template);
  }
}
