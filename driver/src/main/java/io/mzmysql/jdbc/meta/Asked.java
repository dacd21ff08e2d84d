package io.mzmysql.jdbc.meta;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that the binlog does not carry, or not in MySQL's words, and where MySQL has it.
 *
 * @param key the values of the place's key columns
 * @param otherwise what stands for it if MySQL is lost, or no longer has the row
 */
record Asked(Place place, String column, List<String> key, @Nullable Object otherwise) {
  /** A table of information_schema. */
  enum Place {
    SCHEMATA("SCHEMA_NAME"),
    TABLES("TABLE_SCHEMA", "TABLE_NAME"),
    COLUMNS("TABLE_SCHEMA", "TABLE_NAME", "COLUMN_NAME"),
    STATISTICS("TABLE_SCHEMA", "TABLE_NAME", "INDEX_NAME", "SEQ_IN_INDEX"),
    CHECK_CONSTRAINTS("CONSTRAINT_SCHEMA", "CONSTRAINT_NAME"),
    REFERENTIAL_CONSTRAINTS("CONSTRAINT_SCHEMA", "CONSTRAINT_NAME"),
    CHARACTER_SETS("CHARACTER_SET_NAME"),
    COLLATIONS("COLLATION_NAME");

    private final String keyColumns;

    Place(String... keyColumns) {
      this.keyColumns = String.join(" ", keyColumns);
    }

    List<String> keyColumns() {
      return List.of(keyColumns.split(" "));
    }

    Asked ask(String column, @Nullable Object otherwise, String... key) {
      return new Asked(this, column, List.of(key), otherwise);
    }
  }
}
