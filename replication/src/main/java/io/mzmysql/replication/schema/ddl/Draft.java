package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.TableOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table while a statement creates or alters it. */
final class Draft {
  final List<ColumnDefinition> columns;
  final List<IndexDefinition> indexes;
  final List<ForeignKey> foreignKeys;
  final List<CheckConstraint> checks;
  final TableOptions options;

  private final TableDefinition old;
  private int nextColumnId;

  Draft(TableDefinition old, TableOptions options) {
    this.old = old;
    this.options = options;
    columns = new ArrayList<>(old.columns());
    indexes = new ArrayList<>(old.indexes());
    foreignKeys = new ArrayList<>(old.foreignKeys());
    checks = new ArrayList<>(old.checks());
    nextColumnId = old.nextColumnId();
  }

  static Draft empty(TableName name, TableOptions options) {
    return new Draft(
        new TableDefinition(
            name, List.of(), List.of(), List.of(), List.of(), options, 0, List.of()),
        options);
  }

  ColumnDefinition newColumn(ColumnClause clause) {
    return clause.define(takeColumnId(), options.collation());
  }

  int takeColumnId() {
    return nextColumnId++;
  }

  ColumnDefinition column(String name) {
    return columns.get(find(columns, ColumnDefinition::name, name));
  }

  boolean hadForeignKeys() {
    return !old.foreignKeys().isEmpty();
  }

  ColumnDefinition oldColumn(String name) {
    return old.columns().get(find(old.columns(), ColumnDefinition::name, name));
  }

  /** The place of a named column, index or constraint. */
  static <T> int find(List<T> items, Function<T, String> nameOf, String name) {
    for (int i = 0; i < items.size(); i++) {
      if (NameCase.same(nameOf.apply(items.get(i)), name)) {
        return i;
      }
    }
    throw new NotUnderstood("a column, index or constraint that the mirror does not know");
  }

  /** Adds the statement's keys and checks, and completes the table as MySQL does. */
  TableDefinition finish(Constraints added, boolean printed) {
    indexes.addAll(added.indexes);
    IndexRules rules = new IndexRules(this);
    for (IndexDefinition index : indexes) {
      if (index.kind() == IndexDefinition.Kind.PRIMARY) {
        index.parts().forEach(part -> makeNotNull(column(part.text())));
      }
    }
    if (options.isInnoDb()) {
      addForeignKeys(added.foreignKeys);
    }
    String stem = added.mariaDb() ? "CONSTRAINT_" : prefix(CheckConstraint.NAME_INFIX);
    int number = highestNumber(checks.stream().map(CheckConstraint::name), stem);
    for (CheckConstraint check : added.checks) {
      boolean unnamed = check.name().isEmpty();
      checks.add(unnamed ? check.withName(stem + ++number) : check);
    }
    TableDefinition table =
        new TableDefinition(
            old.name(),
            columns,
            printed ? rules.asPrinted() : rules.complete(),
            foreignKeys,
            checks,
            options,
            nextColumnId,
            List.of());
    return added.mariaDb() && !printed ? MariaDbTables.withLongKeys(table, indexes) : table;
  }

  private void makeNotNull(ColumnDefinition column) {
    ColumnDefault value = column.defaultValue();
    columns.set(
        columns.indexOf(column),
        column
            .with(Attribute.NOT_NULL, true)
            .withDefault(value.equals(ColumnDefault.NULL) ? ColumnDefault.NONE : value));
  }

  private void addForeignKeys(List<ForeignKey> added) {
    int number =
        highestNumber(
            old.foreignKeys().stream().map(ForeignKey::name), prefix(ForeignKey.NAME_INFIX));
    for (ForeignKey key : added) {
      String name = key.name().isEmpty() ? prefix(ForeignKey.NAME_INFIX) + ++number : key.name();
      foreignKeys.add(key.withName(name).withColumns(column -> column(column).name()));
    }
  }

  private String prefix(String infix) {
    return old.name().table() + infix;
  }

  /** The highest number among the names that have the form of a generated one. */
  private int highestNumber(Stream<String> names, String stem) {
    Pattern generated = Pattern.compile(Pattern.quote(stem) + "([1-9]\\d{0,8})");
    return names
        .map(generated::matcher)
        .filter(Matcher::matches)
        .mapToInt(name -> Integer.parseInt(name.group(1)))
        .max()
        .orElse(0);
  }
}
