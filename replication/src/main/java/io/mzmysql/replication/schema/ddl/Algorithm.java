package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.upstream.ServerFacts;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What ALTER TABLE says on whether MySQL copies the table row by row, which can change dates. */
enum Algorithm {
  /** MySQL chooses, by what changes. */
  DEFAULT,
  COPY,
  NO_COPY;

  private static final int LONGEST_WITH_ONE_LENGTH_BYTE = 255;

  /** False if MySQL is sure not to have copied the table. */
  boolean mayCopy(TableDefinition before, TableDefinition after, Session session) {
    if (this != DEFAULT) {
      return this == COPY;
    }
    return copiesAlways(session.server())
        || !isPlain(before)
        || !isPlain(after)
        || !Objects.equals(encryption(before), encryption(after))
        || (before.primaryKey().isPresent() && after.primaryKey().isEmpty())
        || !before.checks().containsAll(after.checks())
        || (session.foreignKeyChecks() && !before.foreignKeys().containsAll(after.foreignKeys()))
        || !after.columns().stream().allMatch(column -> changesInPlace(before, column));
  }

  /** A session's own setting is not logged, so the server's stands for it. */
  static boolean copiesAlways(ServerFacts server) {
    return Stream.of("old_alter_table", "alter_algorithm")
        .map(server::variable)
        .anyMatch(value -> value.equals("ON") || value.equals("COPY"));
  }

  /** Virtual columns and special indexes make MySQL copy in too many ways to list. */
  private static boolean isPlain(TableDefinition table) {
    return table.options().isInnoDb()
        && table.columns().stream().noneMatch(ColumnDefinition::isVirtual)
        && table.functionalColumnCount() == 0
        && table.indexes().stream().allMatch(IndexDefinition::ordered);
  }

  private static @Nullable String encryption(TableDefinition table) {
    return table.options().settings().get("ENCRYPTION");
  }

  private static boolean changesInPlace(TableDefinition before, ColumnDefinition column) {
    return before
        .column(column.id())
        .map(
            old ->
                (column.nullable() || !old.nullable())
                    && old.has(Attribute.AUTO_INCREMENT) == column.has(Attribute.AUTO_INCREMENT)
                    && Objects.equals(old.generation(), column.generation())
                    && growsInPlace(old.type(), column.type()))
        .orElse(!(column.defaultValue() instanceof ColumnDefault.Computed));
  }

  private static boolean growsInPlace(MySqlType from, MySqlType to) {
    if (from.kind() != to.kind() || from.collation() != to.collation()) {
      return false;
    }
    return switch (from.kind()) {
      case VARCHAR, VARBINARY -> hasOneLengthByte(from) == hasOneLengthByte(to);
      case ENUM -> from.labels().size() >> Byte.SIZE == to.labels().size() >> Byte.SIZE;
      case SET -> (from.labels().size() - 1) / Byte.SIZE == (to.labels().size() - 1) / Byte.SIZE;
      default -> from.equals(to);
    };
  }

  private static boolean hasOneLengthByte(MySqlType type) {
    return type.length() * type.characterSet().maxBytes() <= LONGEST_WITH_ONE_LENGTH_BYTE;
  }
}
