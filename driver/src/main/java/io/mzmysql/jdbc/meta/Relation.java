package io.mzmysql.jdbc.meta;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.ddl.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or view as queries see it. It lacks the columns that the mirror does not serve, and the
 * keys over them.
 *
 * @param type as in SHOW FULL TABLES
 * @param rowEnd the column that ends a row's period, if the table is system-versioned
 * @param table null for a view, and for a table that failed before its definition was read
 * @param error why it cannot be read
 */
record Relation(
    TableName name,
    String type,
    @Nullable String rowEnd,
    List<ColumnDefinition> columns,
    @Nullable TableDefinition table,
    @Nullable ViewDefinition view,
    @Nullable Long estimatedRows,
    @Nullable String error) {
  static final String BASE_TABLE = "BASE TABLE";

  static Relation of(MirroredTable mirrored) {
    TableLayout layout = mirrored.layout();
    TableDefinition table = layout == null ? null : served(layout);
    return new Relation(
        mirrored.name(),
        table != null && table.options().isSequence() ? "SEQUENCE" : BASE_TABLE,
        layout == null
            ? null
            : layout.definition().rowEnd().map(ColumnDefinition::name).orElse(null),
        table == null ? List.of() : table.columns(),
        table,
        null,
        mirrored.history().rowsEstimated(),
        mirrored.error());
  }

  static Relation of(ViewDefinition view) {
    return new Relation(view.name(), "VIEW", null, view.columns(), null, view, null, view.error());
  }

  private static TableDefinition served(TableLayout layout) {
    TableDefinition whole = layout.definition();
    List<String> hidden = layout.unserved().stream().map(ColumnDefinition::name).toList();
    return new TableDefinition(
        whole.name(),
        layout.served().stream()
            .map(MirroredColumn::definition)
            .filter(column -> !column.has(ColumnDefinition.Attribute.UNDECLARED))
            .toList(),
        whole.indexes().stream()
            .filter(index -> hidden.stream().noneMatch(name -> uses(index, name)))
            .toList(),
        whole.foreignKeys().stream()
            .filter(key -> key.columns().stream().allMatch(layout::serves))
            .toList(),
        whole.checks().stream()
            .filter(
                check ->
                    hidden.stream()
                        .noneMatch(name -> Expressions.mention(check.expression(), name)))
            .toList(),
        whole.options(),
        whole.nextColumnId(),
        List.of());
  }

  private static boolean uses(IndexDefinition index, String column) {
    return index.parts().stream().anyMatch(part -> Expressions.uses(part, column));
  }

  /** MariaDB's information_schema sets a versioned table apart, which SHOW TABLES does not. */
  String detailedType() {
    return rowEnd == null ? type : "SYSTEM VERSIONED";
  }

  List<IndexDefinition> indexes() {
    return table == null ? List.of() : table.indexes();
  }

  /** What MySQL's information_schema.TABLES says of it. */
  Asked ask(String column, @Nullable Object otherwise) {
    return Asked.Place.TABLES.ask(column, otherwise, name.database(), name.table());
  }

  String comment() {
    if (view != null) {
      return "VIEW";
    }
    return table == null ? "" : table.options().comment();
  }

  Stream<ColumnFacts> columnFacts() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new ColumnFacts(this, i + 1, columns.get(i)));
  }

  Stream<IndexPartFacts> indexParts() {
    return indexes().stream()
        .flatMap(
            index ->
                IntStream.rangeClosed(1, index.parts().size())
                    .mapToObj(i -> new IndexPartFacts(this, index, i)));
  }

  /** The primary key, or the unique key that MySQL takes in its place. */
  Optional<IndexDefinition> leadingKey() {
    return indexes().stream()
        .filter(
            index ->
                index.kind() == IndexDefinition.Kind.PRIMARY
                    || (index.unique() && index.parts().stream().allMatch(this::isWholeAndNotNull)))
        .findFirst();
  }

  private boolean isWholeAndNotNull(Part part) {
    return part.prefix() == 0
        && column(part).filter(c -> !c.nullable() && !c.isVirtual()).isPresent();
  }

  /** The column of an index part; none for a functional part. */
  Optional<ColumnDefinition> column(Part part) {
    return columns.stream().filter(column -> part.isColumn(column.name())).findFirst();
  }
}
