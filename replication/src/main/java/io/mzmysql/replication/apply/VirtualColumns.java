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
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Has the server compute the generated columns that its binlog lacks: those that follow from a
 * cascade, and those that MariaDB leaves out of a row image, as 11.8 does even from a full one.
 */
final class VirtualColumns {
  private final Lookups lookups;

  private final boolean mariaDb;

  VirtualColumns(Lookups lookups, boolean mariaDb) {
    this.lookups = lookups;
    this.mariaDb = mariaDb;
  }

  /** The row of a table without a key is found by all of its values. */
  void completeOldRow(TableLayout layout, Change change) {
    if (mariaDb
        && layout.isMultiset()
        && change.notBefore.stream().allMatch(at -> generation(layout, at) != null)) {
      change.notBefore.stream().forEach(at -> evaluate(layout, at, change.before));
      change.notBefore.clear();
    }
  }

  /** For a change whose missing values are still those of the old row. */
  void completeNewRow(TableLayout layout, Change change) {
    if (!mariaDb || !change.hasAfter) {
      return;
    }
    for (int at = change.notAfter.nextSetBit(0); at >= 0; at = change.notAfter.nextSetBit(at + 1)) {
      ColumnDefinition.Generation generation = generation(layout, at);
      if (generation != null && mayHaveChanged(generation.expression(), layout, change)) {
        evaluate(layout, at, change.after);
      }
    }
  }

  private static boolean mayHaveChanged(String expression, TableLayout layout, Change change) {
    for (ColumnDefinition input : layout.definition().columns()) {
      MirroredColumn stored = layout.column(input.name());
      if ((stored == null
              || !change.after.same(stored.position(), change.before, stored.position()))
          && Expressions.mention(expression, input.name())) {
        return true;
      }
    }
    return false;
  }

  private static ColumnDefinition.@Nullable Generation generation(TableLayout layout, int at) {
    return layout.columns().get(at).definition().generation();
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
          evaluate(layout, stored.position(), row);
        }
      }
    }
  }

  private void evaluate(TableLayout layout, int at, Row row) {
    MirroredColumn column = layout.columns().get(at);
    String expression = Objects.requireNonNull(generation(layout, at)).expression();
    Codec codec = column.upstream();
    String inputs =
        layout.columns().stream()
            .filter(input -> Expressions.mention(expression, input.name()))
            .map(input -> value(input, row) + " AS " + Quote.name(input.name()))
            .collect(joining(", "));
    String query =
        "SELECT %s FROM (SELECT %s) AS inputs WHERE %s"
            .formatted(
                codec.selectExpression(cast(expression, codec.type())),
                inputs,
                mariaDb ? isStoredAsCast(expression, codec.type()) : "TRUE");
    if (!lookups.evaluate(query, codec, row, column.position())) {
      throw cannotCompute();
    }
    if (column.asText()) {
      column.convertToText(row);
    }
  }

  /** A condition that fails where storing the value may round or cut it otherwise than a cast. */
  private static String isStoredAsCast(String expression, MySqlType type) {
    String value = "(" + expression + ")";
    if (type.isText()) {
      return "IFNULL(CHAR_LENGTH(%s), 0) <= %d".formatted(value, type.length());
    }
    if (type.kind() == MySqlType.Kind.DECIMAL || type.kind() == MySqlType.Kind.JSON) {
      return "TRUE";
    }
    String same = value + " <=> " + cast(expression, type);
    if (!type.isInteger()) {
      return same;
    }
    int bits = type.integerBytes() * Byte.SIZE - (type.unsigned() ? 0 : 1);
    return "%s AND IFNULL(ABS(%s + 0.0), 0) < %s".formatted(same, value, BigInteger.TWO.pow(bits));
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
    return new CannotFollow("a generated column that the binlog lacks could not be computed");
  }
}
