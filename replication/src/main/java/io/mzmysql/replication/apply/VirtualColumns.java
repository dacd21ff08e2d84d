package io.mzmysql.replication.apply;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ddl.Expressions;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.JsonStorage;
import io.mzmysql.store.Row;
import java.util.ArrayList;
import java.util.List;

/** Has MySQL compute the virtual columns that follow from columns which a cascade changed. */
final class VirtualColumns {
  private final Lookups lookups;

  VirtualColumns(Lookups lookups) {
    this.lookups = lookups;
  }

  void recompute(TableLayout layout, List<MirroredColumn> cascaded, Row row) {
    List<String> changed = new ArrayList<>();
    cascaded.forEach(column -> changed.add(column.name()));
    // A generated column can use only the generated columns before it.
    for (ColumnDefinition column : layout.definition().columns()) {
      ColumnDefinition.Generation generation = column.generation();
      if (generation != null
          && changed.stream()
              .anyMatch(name -> Expressions.mention(generation.expression(), name))) {
        changed.add(column.name());
        MirroredColumn stored = layout.column(column.name());
        if (stored != null) {
          evaluate(layout, stored, generation.expression(), row);
        }
      }
    }
  }

  private void evaluate(TableLayout layout, MirroredColumn column, String expression, Row row) {
    Codec codec = column.upstream();
    String inputs =
        layout.columns().stream()
            .filter(input -> Expressions.mention(expression, input.name()))
            .map(input -> value(input, row) + " AS " + Quote.name(input.name()))
            .collect(joining(", "));
    String query =
        "SELECT %s FROM (SELECT %s) AS inputs"
            .formatted(codec.selectExpression(cast(expression, codec.type())), inputs);
    if (!lookups.evaluate(query, codec, row, column.position())) {
      throw cannotCompute();
    }
    if (column.asText()) {
      column.convertToText(row);
    }
  }

  private static String value(MirroredColumn column, Row row) {
    int at = column.position();
    if (column.type().kind() == MySqlType.Kind.JSON
        && !row.isNull(at)
        && JsonStorage.exceedsText(row.getBytes(at))) {
      throw cannotCompute();
    }
    String literal = row.isNull(at) ? "NULL" : column.codec().literal(row, at);
    return cast(literal, column.upstream().type());
  }

  /** Gives a value the type that it has in a column. */
  private static String cast(String value, MySqlType type) {
    String text = "CONVERT((%s) USING %s)".formatted(value, type.characterSet());
    String target =
        switch (type.kind()) {
          case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> type.unsigned() ? "UNSIGNED" : "SIGNED";
          case DECIMAL -> "DECIMAL(%d, %d)".formatted(type.precision(), type.scale());
          case DATE, JSON, DOUBLE -> type.kind().name();
          case DATETIME, TIME -> type.kind() + "(" + type.scale() + ")";
          case BINARY -> "BINARY(" + type.length() + ")";
          case VARBINARY, BLOB -> "BINARY";
          case CHAR, VARCHAR, TEXT -> "";
          default -> throw cannotCompute();
        };
    if (!type.isText()) {
      return "CAST((" + value + ") AS " + target + ")";
    }
    return "(%s COLLATE %s)"
        .formatted(
            type.kind() == MySqlType.Kind.CHAR ? "RTRIM(" + text + ")" : text, type.collation());
  }

  private static CannotFollow cannotCompute() {
    return new CannotFollow("a virtual column could not be computed after a cascade");
  }
}
