package io.mzmysql.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Random filters, joins, groupings and rankings over {@code sales.sql}, each with one right answer.
 */
final class AnalyticQueries {
  private final Random random;
  private final List<String> numbers = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();

  AnalyticQueries(long seed) {
    random = new Random(seed);
  }

  String change() {
    String rows = " WHERE id MOD " + (7 + random.nextInt(90)) + " = " + random.nextInt(7);
    return any(
        "UPDATE sale SET price = price + 1.25, kind = 'Moved', item_id = item_id + 1" + rows,
        "UPDATE sale SET qty = NULL, day = day + INTERVAL 40 DAY" + rows,
        "DELETE FROM sale" + rows + " AND id MOD 3 = 0",
        "UPDATE item SET shop_id = NULL, weight = weight * 2" + rows);
  }

  String query() {
    String from =
        from() + (random.nextInt(5) == 0 ? "" : " WHERE " + some(2, this::condition, " AND "));
    String keys = some(2, this::key, ", ");
    return switch (random.nextInt(11)) {
      case 7 ->
          "SELECT COUNT(*) FROM (SELECT DISTINCT "
              + any(texts)
              + " t, "
              + key()
              + " k"
              + from
              + ") d";
      case 8 ->
          "SELECT s.qty, s.price"
              + from
              + any(" UNION", " UNION DISTINCT")
              + " SELECT shop_id, weight FROM item";
      case 9 -> rollup(from);
      case 10 ->
          "SELECT s.id%s ORDER BY %s%s, s.id LIMIT 7".formatted(from, any(texts), any("", " DESC"));
      case 0 -> "SELECT " + some(3, this::aggregate, ", ") + from;
      case 1 -> "SELECT s.id, " + number() + " n, " + any(texts) + from + " HAVING s.id MOD 9 = 0";
      case 2 -> ranking(from);
      case 3 ->
          "SELECT c, COUNT(*), SUM(t) FROM (SELECT COUNT(*) c, SUM(s.price) t"
              + from
              + " GROUP BY "
              + keys
              + ") g GROUP BY c";
      case 4 ->
          "SELECT s.id, s.kind, "
              + aggregate()
              + from
              + " GROUP BY s.id, s.kind HAVING COUNT(*) < 3 AND s.id MOD 50 = 1";
      default ->
          "SELECT "
              + some(3, this::aggregate, ", ")
              + from
              + " GROUP BY "
              + keys
              + any("", " HAVING COUNT(*) > 4");
    };
  }

  private String rollup(String from) {
    String keys = any("s.qty", "s.state", "s.state, s.qty", "s.qty, s.item_id");
    return "SELECT %1$s, GROUPING(%1$s), COUNT(*), SUM(s.price), COUNT(DISTINCT s.kind)%2$s GROUP BY %1$s WITH ROLLUP LIMIT 40"
        .formatted(keys, from);
  }

  private String ranking(String from) {
    String value = any(any(numbers), "s.day", "s.ratio", "s.price * s.qty");
    return "SELECT s.id, %s v%s ORDER BY v%s, s.id LIMIT %d"
        .formatted(value, from, any("", " DESC"), 1 + random.nextInt(30));
  }

  private String from() {
    numbers.clear();
    texts.clear();
    numbers.addAll(List.of("s.id", "s.qty", "s.price", "s.item_id", "s.wide"));
    texts.addAll(List.of("s.kind", "s.note"));
    String from = " FROM sale s";
    if (random.nextInt(3) > 0) {
      numbers.addAll(List.of("i.weight", "i.shop_id"));
      texts.add("i.name");
      from +=
          any(" JOIN", " LEFT JOIN")
              + " item i ON i.id = s.item_id"
              + any("", " AND " + condition());
      if (random.nextBoolean()) {
        numbers.add("h.id");
        texts.add("h.city");
        String on =
            any(
                "h.id = i.shop_id",
                "h.city = s.kind",
                "h.id = i.shop_id AND h.id = s.qty",
                "h.id = i.weight");
        from += any(" JOIN", " LEFT JOIN") + " shop h ON " + on + any("", " AND " + condition());
      }
    }
    return from;
  }

  private String condition() {
    String comparison = any(" = ", " < ", " <= ", " > ", " >= ", " <> ");
    return switch (random.nextInt(16)) {
      case 10, 11 ->
          "%sEXISTS (SELECT 1 FROM %s%s)"
              .formatted(
                  any("", "NOT "),
                  any(
                      "item x WHERE x.id = s.item_id",
                      "item x WHERE x.shop_id = s.qty",
                      "item x JOIN shop y ON y.id = x.shop_id WHERE y.city = s.kind"),
                  any(
                      "",
                      " AND x.weight > 3",
                      " AND x.weight > s.qty",
                      " AND x.id <> s.id AND x.name LIKE '%1%'"));
      case 12 ->
          "(s.id %s OR s.item_id %s)"
              .formatted(any("< 40", "IN (5, 77)"), any("= 3", "IS NULL", "BETWEEN 7 AND 9"));
      case 0 -> "(" + condition() + " AND " + condition() + " OR " + condition() + ")";
      case 1 -> number() + comparison + number();
      case 2 -> number() + " BETWEEN " + constant() + " AND " + constant();
      case 3 ->
          any(texts)
              + any(
                  " LIKE '%1%'", " LIKE 'b%'", " NOT LIKE '%_e'", " IN ('BOOK', 'café')", " > 'c'");
      case 4 ->
          "s.day" + comparison + any("'2024-03-01'", "'2024-06-15 12:00:00'", "DATE '2025-01-01'");
      case 5 -> any(any(numbers), any(texts)) + any(" IS NULL", " IS NOT NULL");
      case 6 -> "s.ratio" + comparison + any("0", "-0e0", "0.25", "-1.5");
      case 7 -> "NOT (" + condition() + ")";
      case 8 -> any(numbers) + any(" IN", " NOT IN") + " (SELECT id FROM shop WHERE id > 3)";
      case 9 ->
          "s.price"
              + comparison
              + "(SELECT MAX(weight) FROM item x"
              + any("", " WHERE x.id = s.qty")
              + ")";
      default -> number() + comparison + constant();
    };
  }

  private String number() {
    return switch (random.nextInt(9)) {
      case 0 -> "(" + any(numbers) + any(" + ", " - ", " * ") + number() + ")";
      case 1 -> "(" + any(numbers) + " * (1 - 0.05))";
      case 2 ->
          "CASE WHEN "
              + any(numbers)
              + " > "
              + constant()
              + " THEN s.price ELSE "
              + any("s.price * 2", "NULL")
              + " END";
      default -> any(numbers);
    };
  }

  private String key() {
    return any(
        any(texts), "s.qty", "YEAR(s.day)", "s.day", "s.ratio", "s.state", "s.price", "s.id MOD 7");
  }

  private String aggregate() {
    return any(
        "COUNT(*)",
        "COUNT(" + any(any(texts), number()) + ")",
        "COUNT(DISTINCT " + key() + ")",
        any("SUM(", "AVG(", "MIN(", "MAX(") + number() + ")",
        any("MIN(", "MAX(") + any("s.day", "s.note", "s.state") + ")",
        "SUM(CASE WHEN " + any(numbers) + " > " + constant() + " THEN s.price ELSE 0 END)",
        "SUM(s.ratio)",
        "SUM(s.qty > 4)");
  }

  private String constant() {
    return any(
        "0", "3", "7", "-2", "4.5", "12.255", "100", "2500", "'5'", "1e1", "99999999999999999999");
  }

  private String some(int most, Supplier<String> part, String separator) {
    return IntStream.rangeClosed(0, random.nextInt(most))
        .mapToObj(i -> part.get())
        .collect(Collectors.joining(separator));
  }

  private String any(String... choices) {
    return any(List.of(choices));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
