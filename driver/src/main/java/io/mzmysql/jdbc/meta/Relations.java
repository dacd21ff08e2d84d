package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.text.Collation;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The databases, tables and views of one catalog, with information_schema, in name order. */
final class Relations {
  private final Catalog catalog;
  private final NameCase nameCase;

  Relations(Catalog catalog, NameCase nameCase) {
    this.catalog = catalog;
    this.nameCase = nameCase;
  }

  /** Waits until the mirror knows every definition. */
  static Relations of(Session session, Request request) throws SQLException {
    Catalog catalog = session.describedState(request).catalog();
    return new Relations(catalog, session.nameCase());
  }

  Stream<DatabaseDefinition> databases() {
    var system = new DatabaseDefinition(InformationSchema.NAME, Collation.UTF8MB3_GENERAL_CI);
    return Stream.concat(catalog.databases().stream(), Stream.of(system))
        .sorted(Comparator.comparing(DatabaseDefinition::name));
  }

  Stream<Relation> all() {
    return matching(name -> true);
  }

  Stream<Relation> matching(Predicate<TableName> wanted) {
    Stream<Relation> tables =
        catalog.entries().values().stream()
            .filter(table -> table.role() == MirroredTable.Role.TABLE && wanted.test(table.name()))
            .map(Relation::of);
    Stream<Relation> views =
        catalog.views().stream().filter(view -> wanted.test(view.name())).map(Relation::of);
    Stream<Relation> system =
        InformationSchema.of(nameCase).relations().filter(view -> wanted.test(view.name()));
    return Stream.of(tables, views, system)
        .flatMap(part -> part)
        .sorted(Comparator.comparing(Relation::name));
  }

  /** The constraints of a table: its unique keys, then its foreign keys, then its checks. */
  Stream<ConstraintFacts> constraints(Relation relation) {
    TableDefinition table = relation.table();
    if (table == null) {
      return Stream.empty();
    }
    return Stream.of(
            table.indexes().stream()
                .filter(IndexDefinition::unique)
                .map(index -> ConstraintFacts.of(table, index, relation.rowEnd())),
            table.foreignKeys().stream().map(key -> ConstraintFacts.of(table, key, parentKey(key))),
            table.checks().stream().map(check -> ConstraintFacts.of(table, check)))
        .flatMap(part -> part);
  }

  /** Whether a table has a foreign key to one of the parents. */
  boolean refersTo(TableName child, Predicate<TableName> parents) {
    return definition(child).stream()
        .flatMap(table -> table.foreignKeys().stream())
        .map(ForeignKey::parent)
        .anyMatch(parents);
  }

  boolean servesAllColumns(TableName name) {
    MirroredTable table = catalog.table(name);
    TableLayout layout = table == null ? null : table.layout();
    return layout != null
        && layout.definition().isComplete()
        && layout.served().stream()
            .map(MirroredColumn::definition)
            .toList()
            .equals(layout.definition().columns());
  }

  boolean retypesColumns(TableName name) {
    return layout(name).stream()
        .flatMap(layout -> layout.served().stream())
        .anyMatch(MirroredColumn::asText);
  }

  private Optional<TableDefinition> definition(TableName name) {
    return layout(name).map(TableLayout::definition);
  }

  private Optional<TableLayout> layout(TableName name) {
    return Optional.ofNullable(catalog.entries().get(name)).map(MirroredTable::layout);
  }

  /** The indexes of a foreign key's parent; none if the mirror does not know it. */
  List<IndexDefinition> parentIndexes(ForeignKey key) {
    return definition(key.parent()).map(TableDefinition::indexes).orElse(List.of());
  }

  private @Nullable String parentKey(ForeignKey key) {
    return parentIndexes(key).stream()
        .filter(index -> index.startsWith(key.parentColumns()))
        .map(IndexDefinition::name)
        .findFirst()
        .orElse(null);
  }
}
