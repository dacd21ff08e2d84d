package io.mzmysql.replication.mirror;

import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.ddl.Expressions;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.store.KeyPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a table's key and the indexes that the store keeps. */
final class IndexChoice {
  private final TableDefinition definition;
  private final List<MirroredColumn> columns;
  private final boolean withZoned;

  IndexChoice(TableDefinition definition, List<MirroredColumn> columns, boolean withZoned) {
    this.definition = definition;
    this.columns = columns;
    this.withZoned = withZoned;
  }

  /** The key that MySQL itself identifies rows by, and so the one that minimal images carry. */
  @Nullable MirroredIndex key() {
    IndexDefinition index =
        definition.indexes().stream().filter(this::identifies).findFirst().orElse(null);
    if (index == null) {
      return null;
    }
    List<KeyPart> parts = new ArrayList<>();
    for (IndexDefinition.Part part : index.parts()) {
      MirroredColumn column = column(part);
      if (column == null) {
        return null;
      }
      parts.add(keyPart(column, part));
    }
    long ordered = parts.stream().takeWhile(part -> sorts(columns.get(part.column()))).count();
    return new MirroredIndex(index.name(), parts, (int) ordered, true);
  }

  private boolean identifies(IndexDefinition index) {
    return index.kind() == IndexDefinition.Kind.PRIMARY
        || (index.unique()
            && !index.hasPrefix()
            && !definition.isHashed(index)
            && index.parts().stream().allMatch(this::isFirm));
  }

  private boolean isFirm(IndexDefinition.Part part) {
    return !part.functional()
        && definition.column(part.text()).filter(c -> !c.nullable() && !c.isVirtual()).isPresent();
  }

  /** The indexes that add an order to the key's; unless {@code all}, those that cascades need. */
  List<MirroredIndex> secondary(@Nullable MirroredIndex key, boolean all) {
    List<MirroredIndex> chosen = new ArrayList<>();
    for (IndexDefinition upstream : definition.indexes()) {
      MirroredIndex index = leadingParts(upstream);
      boolean redundant =
          Stream.concat(Stream.ofNullable(key), chosen.stream())
              .anyMatch(other -> Collections.indexOfSubList(other.parts(), index.parts()) == 0);
      if (!index.parts().isEmpty() && !redundant && (all || servesCascade(upstream))) {
        chosen.add(index);
      }
    }
    return List.copyOf(chosen);
  }

  private MirroredIndex leadingParts(IndexDefinition index) {
    List<KeyPart> parts = new ArrayList<>();
    for (IndexDefinition.Part part : index.parts()) {
      MirroredColumn column = column(part);
      if (!index.ordered()
          || column == null
          || !sorts(column)
          || isLarge(column)
          || (!withZoned && Expressions.followsTimeZone(definition, column.definition()))) {
        break;
      }
      parts.add(keyPart(column, part));
    }
    boolean whole = parts.size() == index.parts().size();
    return new MirroredIndex(index.name(), parts, parts.size(), whole && index.unique());
  }

  private boolean servesCascade(IndexDefinition index) {
    return definition.foreignKeys().stream()
        .filter(CascadeGraph::acts)
        .anyMatch(foreignKey -> index.parts().get(0).isColumn(foreignKey.columns().get(0)));
  }

  private @Nullable MirroredColumn column(IndexDefinition.Part part) {
    return part.functional() ? null : TableLayout.column(columns, part.text());
  }

  private static KeyPart keyPart(MirroredColumn column, IndexDefinition.Part part) {
    return new KeyPart(column.position(), column.codec().order(), part.descending());
  }

  private static boolean sorts(MirroredColumn column) {
    return !column.type().isText() || column.type().collation().ordersStoredValues();
  }

  /** The store indexes whole values, where MySQL would index a prefix of these. */
  private static boolean isLarge(MirroredColumn column) {
    MySqlType.Kind kind = column.upstream().type().kind();
    return kind == MySqlType.Kind.TEXT || kind == MySqlType.Kind.BLOB;
  }
}
