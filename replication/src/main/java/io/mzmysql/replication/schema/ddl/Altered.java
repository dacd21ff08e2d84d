package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What ALTER TABLE made of a table.
 *
 * @param definition null when it must be read from MySQL
 * @param reloadReason why the rows must be copied again; null when each old value is still the same
 *     value, in a type that {@code TypeChange} converts to
 * @param fills by id, what the existing rows hold in each new column; complete unless reloading
 * @param provisos what the stored rows must not hold for that to be true
 */
public record Altered(
    @Nullable TableDefinition definition,
    @Nullable String reloadReason,
    Map<Integer, Constant> fills,
    List<Proviso> provisos) {
  /**
   * The values of a column that MySQL replaced, if any row had one.
   *
   * @param replaced tests a packed date and time; null stands for the NULLs
   */
  public record Proviso(int columnId, @Nullable LongPredicate replaced, String reloadReason) {}

  /** A change that adds no column and does not depend on the rows. */
  public Altered(@Nullable TableDefinition definition, @Nullable String reloadReason) {
    this(definition, reloadReason, Map.of(), List.of());
  }
}
