package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.SessionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table of MariaDB's information_schema while the server is away. The mirror's own table supplies
 * the columns that MariaDB spells as MySQL does, and to read another is an error.
 */
record StandIn(String name, VirtualTable own, List<Column> columns) implements VirtualTable {
  private static final Set<String> TABLES =
      words(
          """
          SCHEMATA TABLES COLUMNS STATISTICS VIEWS TABLE_CONSTRAINTS KEY_COLUMN_USAGE
          REFERENTIAL_CONSTRAINTS
          """);

  private static final Set<String> SPELLED_ALIKE =
      words(
          """
          CATALOG_NAME SCHEMA_NAME DEFAULT_CHARACTER_SET_NAME DEFAULT_COLLATION_NAME
          TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_TYPE TABLE_COMMENT
          COLUMN_NAME ORDINAL_POSITION IS_NULLABLE DATA_TYPE NUMERIC_PRECISION NUMERIC_SCALE
          DATETIME_PRECISION CHARACTER_SET_NAME COLLATION_NAME COLUMN_KEY COLUMN_COMMENT
          NON_UNIQUE INDEX_SCHEMA INDEX_NAME SEQ_IN_INDEX INDEX_COMMENT
          CONSTRAINT_CATALOG CONSTRAINT_SCHEMA CONSTRAINT_NAME CONSTRAINT_TYPE
          POSITION_IN_UNIQUE_CONSTRAINT REFERENCED_TABLE_SCHEMA REFERENCED_TABLE_NAME
          REFERENCED_COLUMN_NAME UNIQUE_CONSTRAINT_CATALOG UNIQUE_CONSTRAINT_SCHEMA
          UNIQUE_CONSTRAINT_NAME MATCH_OPTION UPDATE_RULE DELETE_RULE
          """);

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+"));
  }

  /** With the mirror's own columns, whose text compares without its case as MariaDB's does. */
  static StandIn of(String name, VirtualTable own) {
    return new StandIn(name, own, own.columns().stream().map(StandIn::withoutCase).toList());
  }

  private static Column withoutCase(Column column) {
    return column.type().isText()
        ? new Column(column.name(), column.type().withCollation(Layout.TEXT.collation()), true)
        : column;
  }

  @Override
  public Iterable<@Nullable Object[]> rows(
      MirrorState state, SessionContext session, Set<Integer> read) {
    String table = InformationSchema.NAME + "." + name;
    if (!TABLES.contains(name)) {
      throw ServerLine.unreachable(table);
    }
    List<String> ownNames = own.columns().stream().map(Column::name).toList();
    Map<Integer, Integer> sources = new HashMap<>();
    for (int position : read) {
      String column = columns.get(position).name();
      if (!SPELLED_ALIKE.contains(column) || !ownNames.contains(column)) {
        throw ServerLine.unreachable(table + "." + column);
      }
      sources.put(position, ownNames.indexOf(column));
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (@Nullable Object[] ownRow : own.rows(state, session, Set.copyOf(sources.values()))) {
      @Nullable Object[] row = new @Nullable Object[columns.size()];
      sources.forEach((position, source) -> row[position] = ownRow[source]);
      rows.add(row);
    }
    return rows;
  }
}
