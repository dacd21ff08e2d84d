package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredIndex;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the statements that read one table, whole or by spans of its key. */
public final class TableQueries {
  private final TableLayout layout;
  private final List<KeyPart> key;
  private final String from;
  private final List<String> extras;

  public TableQueries(TableLayout layout) {
    this(layout, List.of());
  }

  private TableQueries(TableLayout layout, List<String> extras) {
    this.extras = extras;
    this.layout = layout;
    MirroredIndex index = layout.key();
    String table = " FROM " + layout.definition().name().sql();
    boolean spans = index != null && walksInOrder(index);
    key = spans ? requireNonNull(index).parts() : List.of();
    from =
        spans ? table + " FORCE INDEX (" + Quote.name(requireNonNull(index).name()) + ")" : table;
  }

  /** Whether MySQL can read a span of the index in order without sorting the table. */
  private boolean walksInOrder(MirroredIndex index) {
    TableDefinition definition = layout.definition();
    return definition.options().isInnoDb()
        && definition.indexes().stream()
            .noneMatch(i -> i.name().equals(index.name()) && (i.hasPrefix() || !i.visible()))
        && index.parts().stream()
            .map(this::column)
            .noneMatch(
                column ->
                    column.asText() || isFullSet(column.type()) || isNoPadChar(column.type()));
  }

  /** MariaDB indexes such a value with its padding and compares it without, so ranges lose rows. */
  private static boolean isNoPadChar(MySqlType type) {
    return type.kind() == MySqlType.Kind.CHAR && type.collation().name().contains("_nopad_");
  }

  /** MySQL sorts the 64th member of a SET last, but compares it as a negative number. */
  private static boolean isFullSet(MySqlType type) {
    return type.kind() == MySqlType.Kind.SET && type.labels().size() == Long.SIZE;
  }

  /** The same statements, with one more value at the end of each row. */
  public TableQueries with(String expression) {
    return new TableQueries(layout, List.of(expression));
  }

  /** Keeps DDL from a table until the transaction ends, or goes back to an earlier savepoint. */
  public static void lock(Connection connection, TableName table) throws SQLException {
    Queries.execute(connection, "SELECT 1 FROM " + table.sql() + " LIMIT 0");
  }

  public boolean hasSpans() {
    return !key.isEmpty();
  }

  public String all() {
    return select(layout.columns(), extras) + from;
  }

  /** The rows of a span, in the order of its key. */
  public String rows(KeySpan span) {
    return all() + inOrder(span);
  }

  /** What follows a select list, to read a span in any order. */
  public String from(KeySpan span) {
    return from + where(span);
  }

  /** The condition that a row's key is not past a bound. */
  public String isUpTo(List<String> bound) {
    return compare(bound, 0, false);
  }

  /** The first rows of a span. */
  String firstRows(KeySpan span, long limit) {
    return rows(span) + " LIMIT " + limit;
  }

  /** The key of the last row that {@link #firstRows} gives, if it gives that many. */
  String keyAfter(KeySpan span, long rows) {
    return select(keyColumns(), List.of()) + from + inOrder(span) + " LIMIT " + (rows - 1) + ", 1";
  }

  List<MirroredColumn> keyColumns() {
    return key.stream().map(this::column).toList();
  }

  public List<String> bound(Row row) {
    return keyColumns().stream().map(c -> c.upstream().literal(row, c.position())).toList();
  }

  /** The bound for a row that has only the key's values; for one of no columns, no bound. */
  public List<String> boundOfKey(Row values) {
    return IntStream.range(0, values.width())
        .mapToObj(part -> column(key.get(part)).upstream().literal(values, part))
        .toList();
  }

  private static String select(List<MirroredColumn> columns, List<String> extras) {
    String list =
        Stream.concat(
                columns.stream().map(c -> c.upstream().selectExpression(Quote.name(c.name()))),
                extras.stream())
            .collect(joining(", "));
    return "SELECT " + (list.isEmpty() ? "1" : list);
  }

  private String where(KeySpan span) {
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    if (!span.after().isEmpty()) {
      where.add(compare(span.after(), 0, true));
    }
    if (!span.upTo().isEmpty()) {
      where.add(isUpTo(span.upTo()));
    }
    return where.toString();
  }

  private String inOrder(KeySpan span) {
    return where(span)
        + key.stream()
            .map(part -> name(part) + (part.descending() ? " DESC" : ""))
            .collect(joining(", ", " ORDER BY ", ""));
  }

  /** Spelled out, because MySQL finds no index range for a comparison of rows. */
  private String compare(List<String> bound, int position, boolean after) {
    KeyPart part = key.get(position);
    String operator = after == part.descending() ? "<" : ">";
    String value = bound.get(position);
    if (position == key.size() - 1) {
      return name(part) + " " + operator + (after ? " " : "= ") + value;
    }
    return "(%s %s %s OR (%s = %s AND %s))"
        .formatted(
            name(part), operator, value, name(part), value, compare(bound, position + 1, after));
  }

  private String name(KeyPart part) {
    return Quote.name(column(part).name());
  }

  private MirroredColumn column(KeyPart part) {
    return layout.columns().get(part.column());
  }
}
