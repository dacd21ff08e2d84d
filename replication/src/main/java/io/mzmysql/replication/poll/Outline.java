package io.mzmysql.replication.poll;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A checksum of each mirrored name's entry in the dictionary, computed by the server.
 *
 * @param total that of all names in the databases, mirrored or not
 * @param twins the names that share their mark with another, so that a swap would not show here
 * @param exchangeable those that have the columns of a partitioned table; nor would an exchange
 */
record Outline(
    List<DatabaseDefinition> databases,
    Map<TableName, Outline.Mark> marks,
    long total,
    Set<TableName> twins,
    Set<TableName> exchangeable) {
  static final Outline NONE = new Outline(List.of(), Map.of(), 0, Set.of(), Set.of());

  /** The hash of an entry together with its database and table. */
  private static final String NAMED = Hashes.ofTexts(Stream.of("d", "t", "h"));

  /** The parts of information_schema that hold a definition, and their columns. */
  private static final List<Part> PARTS =
      List.of(
          new Part(
              "tables",
              "table_type engine create_time table_collation create_options table_comment"),
          new Part(
              "columns",
              "ordinal_position column_name column_type is_nullable column_default collation_name"
                  + " extra column_comment generation_expression"),
          new Part(
              "statistics",
              "index_name seq_in_index column_name non_unique sub_part collation index_type"
                  + " index_comment"),
          new Part("partitions", "partition_name subpartition_name partition_description"),
          new Part("table_constraints", "constraint_name constraint_type"),
          new Part(
              "referential_constraints",
              "constraint_name referenced_table_name update_rule delete_rule"),
          new Part("views", "view_definition check_option security_type definer"));

  /**
   * One name's checksum. It covers the time of creation and not the name, so it moves with a table
   * that is renamed.
   */
  record Mark(long sum) {}

  /** What the server says of one name. */
  private record Entry(
      TableName name, Mark mark, long named, String columns, boolean partitioned) {}

  private record Part(String source, String columns) {
    String select(String schemas, String condition) {
      String schema = source.startsWith("referential") ? "constraint_schema" : "table_schema";
      Stream<String> values = Stream.of(columns.split(" ")).map(Quote::name);
      if (source.equals("statistics")) {
        values =
            Stream.concat(
                values, Stream.of("CONCAT_WS(',', 0 /*!80013 , is_visible, expression */)"));
      }
      String present = source.equals("partitions") ? " AND partition_name IS NOT NULL" : "";
      return "SELECT '%s' p, %s d, %s t, %s h FROM information_schema.%s WHERE %s IN (%s)%s"
          .formatted(
              source,
              exact(schema),
              exact("table_name"),
              Hashes.ofTexts(values),
              source,
              schema,
              schemas,
              present + condition);
    }

    private static String exact(String name) {
      return "CONVERT(" + name + " USING utf8mb4) COLLATE utf8mb4_bin";
    }
  }

  /** This outline if it still holds, which costs one row; otherwise the present one. */
  Outline reread(Connection connection, ServerFacts server, Draft draft) throws SQLException {
    List<DatabaseDefinition> now =
        new Dictionary(connection, server)
            .databases().stream().filter(database -> draft.selects(database.name())).toList();
    if (now.isEmpty()) {
      return NONE;
    }
    String entries = entries(now.stream().map(DatabaseDefinition::name), "");
    if (now.equals(databases) && sum(connection, NAMED, entries) == total) {
      return this;
    }
    NameCase nameCase = NameCase.of(server.lowerCaseTableNames());
    String sql =
        "SELECT d, t, %s, %s, SUM(IF(p = 'columns', h, 0)), MAX(p = 'partitions')%s GROUP BY d, t"
            .formatted(Hashes.checksum("h"), Hashes.checksum(NAMED), entries);
    List<Entry> all = new ArrayList<>();
    for (List<String> row : Queries.rows(connection, sql)) {
      all.add(
          new Entry(
              nameCase.table(row.get(0), row.get(1)),
              new Mark(Long.parseLong(row.get(3))),
              Long.parseLong(row.get(5)),
              row.get(6),
              row.get(7).equals("1")));
    }
    return of(now, all, draft);
  }

  private static Outline of(List<DatabaseDefinition> databases, List<Entry> all, Draft draft) {
    Map<Mark, Long> counts = all.stream().collect(groupingBy(Entry::mark, counting()));
    Set<String> partitioned =
        all.stream().filter(Entry::partitioned).map(Entry::columns).collect(toSet());
    return new Outline(
        databases,
        all.stream()
            .filter(entry -> draft.selects(entry.name()))
            .collect(toMap(Entry::name, Entry::mark, (first, second) -> second)),
        new Checksum(0, all.stream().mapToLong(Entry::named).sum()).sum(),
        names(all, entry -> counts.getOrDefault(entry.mark(), 0L) > 1),
        names(all, entry -> partitioned.contains(entry.columns())));
  }

  private static Set<TableName> names(List<Entry> entries, Predicate<Entry> test) {
    return entries.stream().filter(test).map(Entry::name).collect(toSet());
  }

  /** These marks, with the databases of a later outline too. */
  Outline withDatabasesOf(Outline later) {
    Set<String> known = databases.stream().map(DatabaseDefinition::name).collect(toSet());
    Stream<DatabaseDefinition> added =
        later.databases.stream().filter(database -> !known.contains(database.name()));
    return new Outline(
        Stream.concat(databases.stream(), added).toList(), marks, NONE.total, twins, exchangeable);
  }

  /** Whether the mirrored names and their definitions are the same in both. */
  boolean agreesWith(Outline other) {
    return databases.equals(other.databases) && marks.equals(other.marks);
  }

  /** Whether one name's definition is still as here. */
  boolean holdsFor(TableName name, Connection connection) throws SQLException {
    String entries =
        entries(Stream.of(name.database()), " AND table_name = " + Quote.text(name.table()));
    return new Mark(sum(connection, "h", entries)).equals(marks.get(name));
  }

  /** Whether DDL can give the name another table's rows, and leave this outline as it is. */
  boolean isSwappable(TableName name) {
    return twins.contains(name) || exchangeable.contains(name);
  }

  private static long sum(Connection connection, String hash, String entries) throws SQLException {
    return Checksum.query(connection, "SELECT " + Hashes.checksum(hash) + entries).sum();
  }

  private static String entries(Stream<String> databases, String condition) {
    String schemas = databases.map(Quote::text).collect(joining(", "));
    return PARTS.stream()
        .map(part -> part.select(schemas, condition))
        .collect(joining(" UNION ALL ", " FROM (", ") entries"));
  }
}
