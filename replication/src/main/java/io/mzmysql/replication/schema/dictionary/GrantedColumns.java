package io.mzmysql.replication.schema.dictionary;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.ForeignKey.Action;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Kind;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.TableOptions;
import io.mzmysql.replication.schema.ddl.PrintedTable;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table from information_schema, for an account whose column grants do not allow SHOW
 * CREATE TABLE. It has only the indexes that lie wholly within those columns. It has every foreign
 * key, since a cascade deletes rows in any case; a column that the account does not see is "".
 */
final class GrantedColumns {
  private final Connection connection;
  private final ServerFacts server;
  private final TableName name;

  GrantedColumns(Connection connection, ServerFacts server, TableName name) {
    this.connection = connection;
    this.server = server;
    this.name = name;
  }

  @Nullable TableDefinition table() throws SQLException {
    List<List<String>> tables =
        about("tables", "engine, table_collation, table_comment, table_type", "");
    List<List<String>> columns = columnRows();
    if (tables.isEmpty() || tables.get(0).get(0).isEmpty() || columns.isEmpty()) {
      return null;
    }
    List<String> options = tables.get(0);
    if (!options.get(3).equals("BASE TABLE")) {
      throw new SQLNonTransientException(
          "%s is %s, and can be mirrored only with SELECT on the whole table. Grant that, or leave it out with excludeTables."
              .formatted(name, options.get(3)),
          "0A000");
    }
    TableDefinition seen = parse(columns);
    return new TableDefinition(
        name,
        seen.columns(),
        indexes(seen),
        foreignKeys(),
        List.of(),
        new TableOptions(
            options.get(0), Dictionary.collation(options.get(1)), options.get(2), Map.of(), ""),
        seen.nextColumnId(),
        columns.stream().map(row -> Integer.parseInt(row.get(0)) - 1).toList());
  }

  /** The columns alone, which is how a view has them. */
  List<ColumnDefinition> columns() throws SQLException {
    List<List<String>> rows = columnRows();
    return rows.isEmpty() ? List.of() : parse(rows).columns();
  }

  private List<List<String>> columnRows() throws SQLException {
    return about(
        "columns",
        """
        ordinal_position, column_name, column_type, collation_name, is_nullable, extra, \
        column_default IS NULL, column_default, generation_expression, %s, column_comment\
        """
            .formatted(server.isMariaDb() ? "NULL" : "srs_id"),
        "ordinal_position");
  }

  private TableDefinition parse(List<List<String>> columns) throws SQLException {
    String text = columns.stream().map(this::declaration).collect(joining(", "));
    return PrintedTable.parse(name, "CREATE TABLE t (" + text + ")", server);
  }

  private String declaration(List<String> row) {
    boolean nullable = row.get(4).equals("YES");
    String extra = row.get(5);
    StringJoiner text = new StringJoiner(" ").add(Quote.name(row.get(1))).add(row.get(2));
    text.add(row.get(3).isEmpty() ? "" : "COLLATE " + row.get(3)).add(nullable ? "" : "NOT NULL");
    if (!row.get(8).isEmpty()) {
      text.add("AS (" + (server.isMariaDb() ? row.get(8) : unescape(row.get(8))) + ")");
    } else if (row.get(6).equals("0")) {
      text.add(
          "DEFAULT "
              + (server.isMariaDb() ? row.get(7) : defaultValue(row.get(7), row.get(2), extra)));
    } else if (nullable) {
      text.add("DEFAULT NULL");
    }
    // What is left of EXTRA is in the words of a declaration.
    text.add(extra.replace("DEFAULT_GENERATED", "").replace(" GENERATED", "").replace(",", ""));
    text.add(row.get(9).isEmpty() ? "" : "SRID " + row.get(9));
    return text.add("COMMENT " + Quote.shown(row.get(10))).toString();
  }

  private static String defaultValue(String text, String type, String extra) {
    if (extra.contains("DEFAULT_GENERATED")) {
      return text.startsWith("CURRENT_TIMESTAMP") ? text : "(" + unescape(text) + ")";
    }
    if (type.matches("(var)?binary.*") && text.startsWith("0x")) {
      // The digits stop at the first zero byte, so there may be none.
      return text.equals("0x") ? "0x00" : text;
    }
    return type.startsWith("bit") ? text : Quote.shown(text);
  }

  /** information_schema escapes an expression once more than SHOW CREATE TABLE does. */
  private static String unescape(String expression) {
    return new Tokens("'" + expression + "'", SqlMode.NONE, Tokens.ANY_VERSION).string();
  }

  private List<IndexDefinition> indexes(TableDefinition seen) throws SQLException {
    String columns = "index_name, non_unique, index_type, column_name, sub_part, collation";
    List<IndexDefinition> indexes = new ArrayList<>();
    for (List<List<String>> rows :
        byName(
            about(
                "statistics",
                columns,
                "non_unique, index_name <> 'PRIMARY', index_name, seq_in_index"))) {
      if (rows.stream().allMatch(row -> seen.column(row.get(3)).isPresent())) {
        List<Part> parts = rows.stream().map(GrantedColumns::part).toList();
        indexes.add(IndexDefinition.of(rows.get(0).get(0), kind(rows.get(0)), parts));
      }
    }
    return indexes;
  }

  private static Kind kind(List<String> row) {
    if (row.get(1).equals("0")) {
      return row.get(0).equals("PRIMARY") ? Kind.PRIMARY : Kind.UNIQUE;
    }
    return Set.of("FULLTEXT", "SPATIAL").contains(row.get(2))
        ? Kind.valueOf(row.get(2))
        : Kind.PLAIN;
  }

  private static Part part(List<String> row) {
    boolean whole = row.get(4).isEmpty() || row.get(2).equals("SPATIAL");
    return new Part(
        row.get(3), false, whole ? 0 : Integer.parseInt(row.get(4)), row.get(5).equals("D"));
  }

  private List<ForeignKey> foreignKeys() throws SQLException {
    String rules =
        "constraint_name, unique_constraint_schema, referenced_table_name, delete_rule, update_rule";
    List<List<String>> usage =
        about(
            "key_column_usage",
            "constraint_name, column_name, referenced_column_name",
            "ordinal_position");
    List<List<String>> indexed = about("statistics", "column_name", "");
    // The usage rows leave out unseen columns without a trace, and each key's columns are indexed.
    Set<String> seen = columnRows().stream().map(row -> row.get(1)).collect(Collectors.toSet());
    boolean whole =
        indexed.stream().allMatch(row -> row.get(0).isEmpty() || seen.contains(row.get(0)));
    List<ForeignKey> keys = new ArrayList<>();
    for (List<String> key : about("referential_constraints", rules, "")) {
      List<List<String>> parts =
          whole
              ? usage.stream()
                  .filter(row -> row.get(0).equals(key.get(0)) && !row.get(2).isEmpty())
                  .toList()
              : List.of(List.of("", "", ""));
      keys.add(
          new ForeignKey(
              key.get(0),
              parts.stream().map(row -> row.get(1)).toList(),
              NameCase.of(server.lowerCaseTableNames()).table(key.get(1), key.get(2)),
              parts.stream().map(row -> row.get(2)).toList(),
              Action.valueOf(key.get(3).replace(' ', '_')),
              Action.valueOf(key.get(4).replace(' ', '_'))));
    }
    return keys;
  }

  private static Collection<List<List<String>>> byName(List<List<String>> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(row -> row.get(0), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private List<List<String>> about(String source, String columns, String order)
      throws SQLException {
    return Dictionary.about(connection, name, source, columns, order);
  }
}
