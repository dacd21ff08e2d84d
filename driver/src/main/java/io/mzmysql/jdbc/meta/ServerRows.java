package io.mzmysql.jdbc.meta;

import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A description that MySQL gave.
 *
 * @param rows the text of each value, by its label
 */
record ServerRows(List<ResultColumn> columns, List<Map<String, @Nullable String>> rows) {
  private static final Set<String> DATABASE_LABELS =
      Set.of(
          "Db",
          "SCHEMA_NAME",
          "CONSTRAINT_SCHEMA",
          "SPECIFIC_SCHEMA",
          "ROUTINE_SCHEMA",
          "TRIGGER_SCHEMA",
          "EVENT_SCHEMA",
          "VIEW_SCHEMA",
          "TABLE_SCHEMA");

  static ServerRows read(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      ResultSetMetaData shape = result.getMetaData();
      List<ResultColumn> columns = new ArrayList<>();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        columns.add(new ResultColumn(shape.getColumnLabel(i), type(shape, i), true));
      }
      List<Map<String, @Nullable String>> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, @Nullable String> row = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
          row.put(columns.get(i).label(), result.getString(i + 1));
        }
        rows.add(row);
      }
      return new ServerRows(columns, rows);
    }
  }

  private static MySqlType type(ResultSetMetaData shape, int column) throws SQLException {
    // Connector/J gives the scale of a time only through its length.
    int fraction = Math.max(0, shape.getPrecision(column) - "0000-00-00 00:00:00.".length());
    return switch (shape.getColumnTypeName(column)) {
      case "INT" -> MySqlType.INT;
      case "INT UNSIGNED" -> Layout.UNSIGNED;
      case "BIGINT" -> MySqlType.BIGINT;
      case "BIGINT UNSIGNED" -> MySqlType.BIGINT_UNSIGNED;
      case "TEXT", "MEDIUMTEXT", "LONGTEXT" ->
          Layout.LONG_TEXT.withCollation(Layout.TEXT.collation());
      case "DATETIME" -> MySqlType.dateTime(fraction);
      case "TIMESTAMP" -> MySqlType.timestamp(fraction);
      default -> Layout.TEXT.withLength(shape.getPrecision(column));
    };
  }

  /** The run-time value of some text. */
  static @Nullable Object value(@Nullable String text, MySqlType type) {
    if (text == null || type.isText()) {
      return text;
    }
    if (type.isLabelled()) {
      return type.labels().indexOf(text) + 1L;
    }
    if (type.isInteger()) {
      return new BigInteger(text).longValue();
    }
    Moment moment = TemporalParser.dateTime(text);
    return moment == null ? null : moment.value();
  }

  /** Without the rows about databases and tables that the mirror does not show. */
  Stream<Map<String, @Nullable String>> about(Relations shown) {
    Set<String> databases =
        shown.databases().map(DatabaseDefinition::name).collect(Collectors.toSet());
    Map<TableName, Relation> tables =
        shown.all().collect(Collectors.toMap(Relation::name, relation -> relation));
    return rows.stream()
        .filter(
            row ->
                DATABASE_LABELS.stream()
                    .map(row::get)
                    .allMatch(name -> name == null || databases.contains(name)))
        .filter(
            row ->
                names(row, "TABLE_SCHEMA", "TABLE_NAME", tables, shown)
                    && names(row, "CONSTRAINT_SCHEMA", "TABLE_NAME", tables, shown)
                    && names(row, "VIEW_SCHEMA", "VIEW_NAME", tables, shown)
                    && names(row, "EVENT_OBJECT_SCHEMA", "EVENT_OBJECT_TABLE", tables, shown));
  }

  private static boolean names(
      Map<String, @Nullable String> row,
      String databaseLabel,
      String tableLabel,
      Map<TableName, Relation> tables,
      Relations shown) {
    String database = row.get(databaseLabel);
    String table = row.get(tableLabel);
    if (database == null || table == null) {
      return true;
    }
    Relation relation = tables.get(new TableName(database, table));
    return relation != null && isServed(row, relation, shown);
  }

  /** Whether the mirror serves the column, index or constraint that a row describes. */
  static boolean isServed(Map<String, @Nullable String> row, Relation relation, Relations shown) {
    if (relation.type().endsWith("VIEW") || shown.servesAllColumns(relation.name())) {
      return true;
    }
    String column = row.getOrDefault("COLUMN_NAME", row.get("Field"));
    String index = row.getOrDefault("INDEX_NAME", row.get("Key_name"));
    return isAmong(column, relation.columns().stream().map(ColumnDefinition::name))
        && isAmong(index, relation.indexes().stream().map(IndexDefinition::name))
        && isAmong(
            row.get("CONSTRAINT_NAME"), shown.constraints(relation).map(ConstraintFacts::name));
  }

  private static boolean isAmong(@Nullable String name, Stream<String> names) {
    return name == null || names.anyMatch(name::equals);
  }

  /** Reads rows of this kind. */
  static Layout<Map<String, @Nullable String>> layout(List<ResultColumn> columns) {
    var layout = new Layout<Map<String, @Nullable String>>();
    for (ResultColumn column : columns) {
      layout.add(
          column.label(), column.type(), row -> value(row.get(column.label()), column.type()));
    }
    return layout;
  }
}
