package io.mzmysql.jdbc.meta;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Kind;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ddl.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * A column of an index, in the terms of information_schema.STATISTICS.
 *
 * @param position from 1
 */
record IndexPartFacts(Relation relation, IndexDefinition index, int position) {
  /** The size of a bounding box, which is what a spatial index holds. */
  private static final int SPATIAL_PREFIX = 32;

  private Part part() {
    return index.parts().get(position - 1);
  }

  @Nullable String column() {
    return part().functional() ? null : part().text();
  }

  /** What MySQL's information_schema.STATISTICS says of it. */
  Asked ask(String column, @Nullable Object otherwise) {
    TableName table = relation.name();
    return Asked.Place.STATISTICS.ask(
        column,
        otherwise,
        table.database(),
        table.table(),
        index.name(),
        Integer.toString(position));
  }

  @Nullable Asked expression() {
    return part().functional() ? ask("EXPRESSION", ColumnFacts.escaped(part().text())) : null;
  }

  /** A or D; null if the index has no order. */
  @Nullable String direction() {
    if (index.kind() == Kind.FULLTEXT || type().equals("HASH")) {
      return null;
    }
    return part().descending() ? "D" : "A";
  }

  @Nullable Integer prefix() {
    if (index.kind() == Kind.SPATIAL) {
      return SPATIAL_PREFIX;
    }
    return part().prefix() == 0 ? null : part().prefix();
  }

  boolean nullable() {
    return relation.columns().stream()
        .anyMatch(c -> c.nullable() && Expressions.uses(part(), c.name()));
  }

  String type() {
    if (!index.ordered()) {
      return index.kind().name();
    }
    boolean inMemory = requireNonNull(relation.table()).options().engine().equals("MEMORY");
    return index.options().getOrDefault("USING", inMemory ? "HASH" : "BTREE");
  }
}
