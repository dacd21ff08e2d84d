package io.mzmysql.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Makes random queries over {@link Company}'s tables whose rows do not depend on MySQL's plan. It
 * varies the relational shape; scalar functions have a generator of their own.
 */
final class QueryGenerator {
  private enum Kind {
    NUMBER("0", "1", "2", "3", "5", "12", "24", "2.5", "39.9", "100", "-1", "'7'", "2500.50"),
    TEXT("'paris'", "'KOLN'", "'de'", "'es'", "'home'", "'M'", "'/cart'", "'Li 05'", "''", "'o'"),
    DATE("'2024-01-03'", "'2024-02-01 12:00:00'", "'1985-06-01'", "DATE '2018-01-01'", "20240105");

    final List<String> literals;

    Kind(String... literals) {
      this.literals = List.of(literals);
    }
  }

  private record Value(String sql, Kind kind) {}

  /** A table, with its columns of each kind. */
  private record Table(String sql, String numbers, String texts, String dates) {
    List<Value> columns(String alias) {
      var columns = new ArrayList<Value>();
      List<String> names = List.of(numbers, texts, dates);
      for (Kind kind : Kind.values()) {
        for (String name : names.get(kind.ordinal()).split(" ", -1)) {
          if (!name.isEmpty()) {
            columns.add(new Value(alias + "." + name, kind));
          }
        }
      }
      return columns;
    }
  }

  private static final List<Table> TABLES =
      List.of(
          new Table("customer", "id id vip", "name city", "born"),
          new Table("employee", "id boss_id salary", "name", "hired"),
          new Table("orders", "id customer_id employee_id total", "", "placed shipped"),
          new Table("item", "order_id line product_id qty price discount", "", ""),
          new Table("product", "id price", "name category", ""),
          new Table("visit", "customer_id ms", "page", "day"),
          new Table("revenue", "product_id units", "", ""),
          new Table("people", "id", "name", ""),
          new Table("nothing", "id v", "", ""));
  private static final List<String> COMPARISONS =
      List.of("=", "=", "=", "<", "<=", ">", ">=", "<>");

  private final Random random;
  private int aliases;

  /** How many IN, ANY or ALL subqueries are open. MySQL takes no window function in them. */
  private int quantified;

  QueryGenerator(long seed) {
    random = new Random(seed);
  }

  String next() {
    aliases = 0;
    List<Kind> kinds = several(1, 3, () -> pick(List.of(Kind.values())));
    return chance(50) ? query(kinds, List.of(), 2) : limited(query(kinds, List.of(), 2), kinds);
  }

  /** Sorting by every column leaves only identical rows tied. */
  private String limited(String query, List<Kind> kinds) {
    String order =
        IntStream.rangeClosed(1, kinds.size())
            .mapToObj(i -> i + pick(List.of("", " DESC")))
            .collect(joining(", "));
    return query + " ORDER BY " + order + " LIMIT " + random.nextInt(3) + ", " + random.nextInt(30);
  }

  private String query(List<Kind> kinds, List<Value> outer, int depth) {
    String first = select(kinds, outer, depth);
    if (!chance(15)) {
      return first;
    }
    // MySQL 8.4.2 gives wrong rows for IN over an INTERSECT.
    List<String> operators =
        List.of(" UNION ", " UNION ALL ", " INTERSECT ", " EXCEPT ")
            .subList(0, quantified > 0 ? 2 : 4);
    return first + pick(operators) + select(kinds, outer, depth - 1);
  }

  private String select(List<Kind> kinds, List<Value> outer, int depth) {
    var columns = new ArrayList<Value>();
    String from = " FROM " + from(columns, depth);
    var conditions = new ArrayList<>(several(0, 2, () -> condition(columns, depth)));
    if (!outer.isEmpty()) {
      conditions.add(link(columns, outer));
    }
    String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    if (chance(25)) {
      return grouped(kinds, columns, from + where);
    }
    List<String> items = kinds.stream().map(kind -> item(kind, columns, depth)).toList();
    return "SELECT " + (chance(15) ? "DISTINCT " : "") + labelled(items) + from + where;
  }

  private String grouped(List<Kind> kinds, List<Value> columns, String source) {
    var keys = new ArrayList<String>();
    var items = new ArrayList<String>();
    for (Kind kind : kinds) {
      String column = column(kind, columns);
      if (column.startsWith("t") && !keys.contains(column) && chance(50)) {
        keys.add(column);
        items.add(column);
      } else {
        items.add(aggregate(kind, columns));
      }
    }
    String groupBy = keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys);
    String having = chance(30) ? " HAVING COUNT(*) > " + random.nextInt(4) : "";
    return "SELECT " + labelled(items) + source + groupBy + having;
  }

  private String aggregate(Kind kind, List<Value> columns) {
    List<String> functions =
        kind == Kind.NUMBER
            ? List.of("SUM(", "COUNT(", "COUNT(DISTINCT ", "MIN(", "MAX(")
            : List.of("MIN(", "MAX(");
    return pick(functions) + column(kind, columns) + ")";
  }

  private String item(Kind kind, List<Value> columns, int depth) {
    if (depth > 0 && chance(12)) {
      var inner = new ArrayList<Value>();
      String from = table(inner, 0);
      return "(SELECT %s FROM %s WHERE %s)"
          .formatted(aggregate(kind, inner), from, link(inner, columns));
    }
    if (kind == Kind.NUMBER && quantified == 0 && chance(12)) {
      String function = chance(50) ? "RANK()" : "SUM(" + column(kind, columns) + ")";
      return "%s OVER (PARTITION BY %s ORDER BY %s%s)"
          .formatted(function, pick(columns).sql, pick(columns).sql, pick(List.of("", " DESC")));
    }
    if (kind == Kind.NUMBER && chance(15)) {
      return "(" + condition(columns, depth) + ")";
    }
    String column = column(kind, columns);
    return chance(10) ? "COALESCE(" + column + ", " + column(kind, columns) + ")" : column;
  }

  private String from(List<Value> columns, int depth) {
    var from = new StringBuilder(table(columns, depth));
    for (int joins = depth > 0 ? random.nextInt(3) : 0; joins > 0; joins--) {
      var added = new ArrayList<Value>();
      String right = chance(15) ? from(added, depth - 1) : table(added, depth);
      right = right.matches("\\(.*\\) t\\d+") ? right : "(" + right + ")";
      // The first number of a table has few rows for each value, which keeps the join small.
      String on = added.get(0).sql + " = " + column(Kind.NUMBER, columns);
      columns.addAll(added);
      from.append(pick(List.of(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ")));
      from.append(right).append(" ON ").append(on);
      from.append(chance(35) ? " AND " + condition(columns, 0) : "");
    }
    return from.toString();
  }

  private String table(List<Value> columns, int depth) {
    String alias = "t" + ++aliases;
    Table table = pick(TABLES);
    if (depth > 0 && chance(20)) {
      List<Kind> kinds = List.of(Kind.NUMBER, Kind.NUMBER, Kind.TEXT);
      String query = query(kinds, List.of(), depth - 1);
      table =
          new Table("(" + (chance(20) ? limited(query, kinds) : query) + ")", "c0 c1", "c2", "");
    }
    columns.addAll(table.columns(alias));
    return table.sql + " " + alias;
  }

  private String condition(List<Value> columns, int depth) {
    Value column = pick(columns);
    Supplier<String> literal = () -> chance(3) ? "NULL" : pick(column.kind.literals);
    String not = chance(30) ? " NOT" : "";
    return switch (random.nextInt(depth > 0 ? 12 : 8)) {
      case 0, 1 -> column.sql + " " + pick(COMPARISONS) + " " + literal.get();
      case 2 -> column.sql + " " + pick(COMPARISONS) + " " + column(column.kind, columns);
      case 3 -> column.sql + " IS" + not + " NULL";
      case 4 -> column.sql + not + " BETWEEN " + literal.get() + " AND " + literal.get();
      case 5 -> column.sql + not + " IN (" + String.join(", ", several(2, 5, literal)) + ")";
      case 6 ->
          column(Kind.TEXT, columns)
              + not
              + pick(List.of(" LIKE 'm%'", " LIKE '%a_'", " LIKE 'Li 0%'"));
      case 7 ->
          not
              + "("
              + condition(columns, 0)
              + pick(List.of(" OR ", " OR ", " AND "))
              + condition(columns, depth)
              + ")";
      case 8 -> not + " EXISTS (" + select(List.of(Kind.NUMBER), columns, depth - 1) + ")";
      case 9 ->
          column.sql
              + " "
              + pick(COMPARISONS)
              + pick(List.of(" ANY ", " ALL "))
              + subquery(column, columns, depth);
      default -> column.sql + not + " IN " + subquery(column, columns, depth);
    };
  }

  private String subquery(Value compared, List<Value> columns, int depth) {
    quantified++;
    String query = query(List.of(compared.kind), chance(30) ? columns : List.of(), depth - 1);
    quantified--;
    return "(" + query + ")";
  }

  private String link(List<Value> inner, List<Value> outer) {
    return column(Kind.NUMBER, inner) + " = " + column(Kind.NUMBER, outer);
  }

  /** A constant of the kind if no column has it. */
  private String column(Kind kind, List<Value> columns) {
    List<Value> candidates = columns.stream().filter(column -> column.kind == kind).toList();
    if (candidates.isEmpty()) {
      return kind == Kind.TEXT ? "'none'" : "DATE('2024-01-02')";
    }
    return pick(candidates).sql;
  }

  private static String labelled(List<String> items) {
    return IntStream.range(0, items.size())
        .mapToObj(i -> items.get(i) + " c" + i)
        .collect(joining(", "));
  }

  private <T> List<T> several(int least, int most, Supplier<T> item) {
    return IntStream.range(0, least + random.nextInt(most - least + 1))
        .mapToObj(i -> item.get())
        .toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}
