package io.mzmysql.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints Markdown tables, a row as soon as it is known, and sums up timings. */
final class Report {
  private Report() {}

  static void table(String title, String... columns) {
    System.out.printf("%n### %s%n%n", title);
    row((Object[]) columns);
    System.out.println("|" + "---|".repeat(columns.length));
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells).map(Report::cell).collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String ratio(double ratio) {
    return Double.isNaN(ratio) ? "-" : cell(ratio) + "x";
  }

  /** The median, or NaN if there are no values or one of them is NaN. */
  static double median(List<Double> values) {
    if (values.isEmpty() || values.contains(Double.NaN)) {
      return Double.NaN;
    }
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  static double geometricMean(List<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
  }

  private static String cell(Object value) {
    if (value instanceof Double number) {
      String format = number >= 100 ? "%,.0f" : number >= 10 ? "%.1f" : "%.2f";
      return number.isNaN() ? "-" : String.format(Locale.ROOT, format, number);
    }
    return value.toString();
  }
}
