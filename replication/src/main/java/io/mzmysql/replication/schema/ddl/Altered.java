package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.TableDefinition;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What ALTER TABLE made of a table.
 *
 * @param definition null when it must be read from MySQL
 * @param reloadReason why the rows must be copied again; null when each old value is still the same
 *     value, in a type that {@code TypeChange} converts to
 * @param fills by id, what the existing rows hold in each new column; complete unless reloading
 */
public record Altered(
    @Nullable TableDefinition definition,
    @Nullable String reloadReason,
    Map<Integer, Constant> fills) {}
