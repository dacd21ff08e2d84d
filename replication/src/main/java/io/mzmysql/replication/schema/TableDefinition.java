package io.mzmysql.replication.schema;

import io.mzmysql.replication.types.text.FixedBinary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A base table.
 *
 * @param columns in the order of the binlog's rows, invisible and virtual ones included
 * @param indexes in MySQL's order, which has the best key first
 * @param nextColumnId the id that the next added column gets
 * @param grantedPositions empty, unless the account has only column grants: then {@code columns}
 *     holds those that it sees, and this their places in the binlog's rows, from 0
 */
public record TableDefinition(
    TableName name,
    List<ColumnDefinition> columns,
    List<IndexDefinition> indexes,
    List<ForeignKey> foreignKeys,
    List<CheckConstraint> checks,
    TableOptions options,
    int nextColumnId,
    List<Integer> grantedPositions) {

  public TableDefinition {
    columns = List.copyOf(columns);
    indexes = List.copyOf(indexes);
    foreignKeys = byName(foreignKeys, ForeignKey::name);
    checks = byName(checks, CheckConstraint::name);
    grantedPositions = List.copyOf(grantedPositions);
  }

  private static <T> List<T> byName(List<T> constraints, Function<T, String> name) {
    Comparator<T> order = Comparator.comparing(name.andThen(n -> n.toUpperCase(Locale.ROOT)));
    return constraints.stream().sorted(order).toList();
  }

  public List<String> columnNames() {
    return columns.stream().map(ColumnDefinition::name).toList();
  }

  /** The column of a name in any letter case. */
  public Optional<ColumnDefinition> column(String columnName) {
    for (ColumnDefinition column : columns) {
      if (NameCase.same(column.name(), columnName)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  public Optional<ColumnDefinition> column(int id) {
    return columns.stream().filter(column -> column.id() == id).findFirst();
  }

  public Optional<IndexDefinition> primaryKey() {
    return indexes.stream().filter(key -> key.kind() == IndexDefinition.Kind.PRIMARY).findFirst();
  }

  /** The column that ends a row's life, if this is a system-versioned table of MariaDB's. */
  public Optional<ColumnDefinition> rowEnd() {
    return columns.stream().filter(c -> c.has(ColumnDefinition.Attribute.ROW_END)).findFirst();
  }

  /** Whether MariaDB keeps a unique key as the hashes of its values, in a hidden column. */
  public boolean isHashed(IndexDefinition index) {
    return index.kind() == IndexDefinition.Kind.UNIQUE
        && "HASH".equals(index.options().get("USING"))
        && !options.engine().equals("MEMORY");
  }

  /** Whether the account sees every column and index. If not, rows may have more columns. */
  public boolean isComplete() {
    return grantedPositions.isEmpty();
  }

  /** The place in the binlog's rows of the column at an index of {@link #columns}. */
  public int rowPosition(int columnIndex) {
    return isComplete() ? columnIndex : grantedPositions.get(columnIndex);
  }

  /** How many hidden columns, one per functional index part, end each row in the binlog. */
  public int functionalColumnCount() {
    return (int)
        indexes.stream()
            .flatMap(index -> index.parts().stream())
            .filter(IndexDefinition.Part::functional)
            .count();
  }

  public TableDefinition withEngineAssumed(boolean assumed) {
    TableOptions changed = options.withEngineAssumed(assumed);
    return new TableDefinition(
        name, columns, indexes, foreignKeys, checks, changed, nextColumnId, grantedPositions);
  }

  public TableDefinition withColumns(List<ColumnDefinition> newColumns) {
    return new TableDefinition(
        name, newColumns, indexes, foreignKeys, checks, options, nextColumnId, grantedPositions);
  }

  public TableDefinition withIndexes(List<IndexDefinition> newIndexes) {
    return new TableDefinition(
        name, columns, newIndexes, foreignKeys, checks, options, nextColumnId, grantedPositions);
  }

  /**
   * This table after any table was renamed: foreign keys follow their parent, and if it is this
   * table, the constraint names that MySQL made up follow too.
   */
  public TableDefinition afterRename(TableName from, TableName to) {
    TableName newName = name.equals(from) ? to : name;
    List<ForeignKey> newKeys =
        foreignKeys.stream()
            .map(key -> key.following(from, to, UnaryOperator.identity()))
            .map(key -> key.withName(renamed(key.name(), ForeignKey.NAME_INFIX, newName)))
            .toList();
    List<CheckConstraint> newChecks =
        checks.stream()
            .map(c -> c.withName(renamed(c.name(), CheckConstraint.NAME_INFIX, newName)))
            .toList();
    return withConstraints(newName, newKeys, newChecks);
  }

  private String renamed(String constraint, String infix, TableName newName) {
    return constraint.startsWith(name.table() + infix)
        ? newName.table() + constraint.substring(name.table().length())
        : constraint;
  }

  /** This table after columns of another table were renamed. */
  public TableDefinition afterColumnRenames(TableName other, UnaryOperator<String> newName) {
    if (other.equals(name)) {
      return this;
    }
    List<ForeignKey> newKeys =
        foreignKeys.stream().map(key -> key.following(other, other, newName)).toList();
    return withConstraints(name, newKeys, checks);
  }

  /** What CREATE TABLE ... LIKE makes of this table: no foreign keys, and checks named anew. */
  public TableDefinition copyAs(TableName copy) {
    List<CheckConstraint> newChecks = new ArrayList<>();
    for (CheckConstraint check : checks) {
      int number = newChecks.size() + 1;
      newChecks.add(check.withName(copy.table() + CheckConstraint.NAME_INFIX + number));
    }
    return withConstraints(copy, List.of(), newChecks);
  }

  public TableDefinition withConstraints(
      TableName newName, List<ForeignKey> newKeys, List<CheckConstraint> newChecks) {
    return new TableDefinition(
        newName, columns, indexes, newKeys, newChecks, options, nextColumnId, grantedPositions);
  }

  /** Whether it has a UUID column that a later MariaDB gives another order when it copies it. */
  public boolean hasOldUuids() {
    return columns.stream()
        .anyMatch(column -> column.type().collation().fixedBinary() == FixedBinary.OLD_UUID);
  }
}
