package io.mzmysql.sql.function;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes random nested expressions over the columns of {@code table.sql}, mostly well typed. */
final class ExpressionGenerator {
  /**
   * A hole in a form: a number, a string, a date, a time, a condition, a unit, or the form's own
   * sort.
   */
  private static final Pattern HOLE = Pattern.compile("\\{([nsdtcux])}");

  private static final String SORTS = "nsdtc";

  private static final Map<Character, List<String>> LEAVES =
      Map.of(
          'n', split("ti;tu;i;iu;b;bu;d;d;f;db;id;0;1;2;7;(-3);100;2.50;0.125;(-0.5);1e1;NULL"),
          's', split("s;ch;tx;sb;e;st;sd;'ab';'AB ';'12';'1.5';''"),
          'd',
              split(
                  "dt;dtm;dt3;ts;DATE '2020-01-31';TIMESTAMP '2021-01-03 04:05:06.7';'2020-02-29';NULL"),
          't', split("tm;tm3;TIME '01:30:00';'12:00:00.5'"),
          'c', split("TRUE;FALSE;(id > 2);(id & 1 = 1);NULL"));

  private static final String CHOICES =
      ";IF({c}, {x}, {x});COALESCE({x}, {x});IFNULL({x}, {x});GREATEST({x}, {x});LEAST({x}, {x});"
          + "CASE WHEN {c} THEN {x} WHEN {c} THEN {x} END;CASE {n} WHEN {n} THEN {x} ELSE {x} END";

  private static final Map<Character, List<String>> FORMS =
      Map.of(
          'n',
          split(
              "({n} + {n});({n} - {n});({n} * {n});({n} / {n});({n} / {n});({n} DIV {n});({n} % {n});(-{n});({n} & {n});"
                  + "({n} >> 1);ABS({n});SIGN({n});CEIL({n});FLOOR({n});ROUND({n});ROUND({n}, 2);ROUND({n}, -1);"
                  + "TRUNCATE({n}, 1);SQRT({n});CAST({n} AS SIGNED);CAST({n} AS UNSIGNED);CAST({n} AS DECIMAL(20, 6));"
                  + "CAST({n} AS DOUBLE);YEAR({d});MONTH({d});DAYOFWEEK({d});WEEK({d}, 3);TO_DAYS({d});HOUR({t});"
                  + "DATEDIFF({d}, {d});TIMESTAMPDIFF({u}, {d}, {d});EXTRACT({u} FROM {d});UNIX_TIMESTAMP({d});"
                  + "TIME_TO_SEC({t});CHAR_LENGTH({s});NULLIF({n} + 0, {n})"
                  + CHOICES),
          's',
          split(
              "CAST({n} AS CHAR);CAST({d} AS CHAR);CAST({s} AS CHAR(2));CONCAT({s}, {n});CONCAT({d}, {t});UPPER({s});"
                  + "DATE_FORMAT({d}, '%Y-%m-%d %T');MONTHNAME({d});LEFT({s}, {n});NULLIF({s}, {s})"
                  + CHOICES),
          'd',
          split(
              "({d} + INTERVAL {n} {u});({d} - INTERVAL 45 {u});DATE({d});CAST({d} AS DATETIME);LAST_DAY({d});"
                  + "TIMESTAMP({d}, {t});FROM_UNIXTIME({n});MAKEDATE(2020, {n});CONVERT_TZ({d}, '+00:00', '+09:00')"
                  + CHOICES),
          't',
          split(
              "TIME({d});SEC_TO_TIME({n});TIMEDIFF({t}, {t});ADDTIME({t}, {t});CAST({t} AS TIME)"
                  + CHOICES),
          'c',
          split(
              "({n} = {n});({n} < {n});({s} >= {s});({s} = {s});({d} <= {d});({t} > {t});({n} <=> {n});"
                  + "({n} BETWEEN {n} AND {n});({d} BETWEEN {d} AND {d});({n} IN ({n}, {n}));({s} NOT IN ({s}, {s}));"
                  + "({s} LIKE {s});({n} IS NULL);({d} IS NULL);({c} AND {c});({c} OR {c});({c} XOR {c});(NOT {c});({c} IS TRUE)"));

  private final Random random;

  ExpressionGenerator(long seed) {
    random = new Random(seed);
  }

  String next() {
    return expression(anySort(), 2 + random.nextInt(2));
  }

  String nextCondition() {
    return expression('c', 1 + random.nextInt(3));
  }

  private String expression(char sort, int depth) {
    if (sort == 'u') {
      return pick(Operands.choices("simple"));
    }
    if (depth == 0) {
      return pick(LEAVES.get(sort));
    }
    return HOLE.matcher(pick(FORMS.get(sort)))
        .replaceAll(
            hole -> {
              char wanted = hole.group(1).equals("x") ? sort : hole.group(1).charAt(0);
              return expression(stray(wanted), random.nextInt(3) == 0 ? 0 : depth - 1);
            });
  }

  /** Now and then, numbers, strings and conditions stand in for each other. */
  private char stray(char sort) {
    String mixable = "nsc";
    return mixable.indexOf(sort) >= 0 && random.nextInt(8) == 0
        ? mixable.charAt(random.nextInt(mixable.length()))
        : sort;
  }

  private char anySort() {
    return random.nextBoolean() ? 'n' : SORTS.charAt(random.nextInt(SORTS.length()));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> split(String forms) {
    return List.of(forms.split(";"));
  }
}
