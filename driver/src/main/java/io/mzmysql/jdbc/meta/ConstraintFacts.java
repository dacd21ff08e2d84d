package io.mzmysql.jdbc.meta;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unique key, a foreign key or a check.
 *
 * @param type as in information_schema.TABLE_CONSTRAINTS
 * @param parentKey the index that a foreign key refers to; null if the parent is not mirrored
 */
record ConstraintFacts(
    TableName table,
    String name,
    String type,
    List<String> columns,
    @Nullable ForeignKey foreignKey,
    @Nullable String parentKey,
    @Nullable CheckConstraint check) {

  /**
   * A column of a key.
   *
   * @param position from 1
   */
  record KeyColumn(ConstraintFacts constraint, int position) {
    String name() {
      return constraint.columns.get(position - 1);
    }

    /** A fact of the foreign key; null in a unique key. */
    @Nullable Object ifForeign(Function<ForeignKey, Object> fact) {
      ForeignKey key = constraint.foreignKey;
      return key == null ? null : fact.apply(key);
    }

    @Nullable Object parentColumn() {
      return ifForeign(key -> key.parentColumns().get(position - 1));
    }
  }

  /** MariaDB ends each unique key of a versioned table with the end of the row's period. */
  static ConstraintFacts of(TableDefinition table, IndexDefinition index, @Nullable String rowEnd) {
    String type = index.kind() == IndexDefinition.Kind.PRIMARY ? "PRIMARY KEY" : "UNIQUE";
    List<String> columns =
        Stream.concat(
                index.parts().stream()
                    .filter(part -> !part.functional())
                    .map(IndexDefinition.Part::text),
                Stream.ofNullable(rowEnd))
            .distinct()
            .toList();
    return new ConstraintFacts(table.name(), index.name(), type, columns, null, null, null);
  }

  static ConstraintFacts of(TableDefinition table, ForeignKey key, @Nullable String parentKey) {
    return new ConstraintFacts(
        table.name(), key.name(), "FOREIGN KEY", key.columns(), key, parentKey, null);
  }

  static ConstraintFacts of(TableDefinition table, CheckConstraint check) {
    return new ConstraintFacts(table.name(), check.name(), "CHECK", List.of(), null, null, check);
  }

  /** The foreign key of a constraint that is one. */
  ForeignKey reference() {
    return requireNonNull(foreignKey);
  }

  Stream<KeyColumn> keyColumns() {
    return IntStream.rangeClosed(1, columns.size()).mapToObj(i -> new KeyColumn(this, i));
  }
}
