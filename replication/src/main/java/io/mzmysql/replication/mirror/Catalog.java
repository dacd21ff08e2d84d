package io.mzmysql.replication.mirror;

import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The mirrored databases, tables and views. Immutable; names are folded as the server folds. */
public final class Catalog {
  static final Catalog EMPTY = new Catalog(Map.of(), Map.of(), Map.of(), false);

  private final Map<String, DatabaseDefinition> databases;
  private final Map<TableName, MirroredTable> entries;
  private final Map<TableName, ViewDefinition> views;
  private final boolean listed;

  private final boolean settled;

  /** Takes over the maps. */
  public Catalog(
      Map<String, DatabaseDefinition> databases,
      Map<TableName, MirroredTable> entries,
      Map<TableName, ViewDefinition> views,
      boolean listed) {
    this.databases = Collections.unmodifiableMap(databases);
    this.entries = Collections.unmodifiableMap(entries);
    this.views = Collections.unmodifiableMap(views);
    this.listed = listed;
    settled = listed && entries.values().stream().noneMatch(MirroredTable::isCopying);
  }

  /** By name. */
  public List<DatabaseDefinition> databases() {
    return List.copyOf(new TreeMap<>(databases).values());
  }

  public @Nullable DatabaseDefinition database(String name) {
    return databases.get(name);
  }

  /** The mirrored base tables, by name. */
  public List<MirroredTable> tables() {
    return entries.values().stream()
        .filter(table -> table.role() == MirroredTable.Role.TABLE)
        .sorted(Comparator.comparing(MirroredTable::name))
        .toList();
  }

  /**
   * A mirrored table. A view whose definition is still being read is given too, as a table that is
   * copying, so that readers wait for it in the same way.
   */
  public @Nullable MirroredTable table(TableName name) {
    MirroredTable table = entries.get(name);
    return table == null || table.role() == MirroredTable.Role.PARENT ? null : table;
  }

  /** As {@link #table}, for a name that a user gave. */
  public MirroredTable require(TableName name) throws SQLException {
    MirroredTable table = table(name);
    if (table == null) {
      throw new SQLSyntaxErrorException(
          "Table '%s' doesn't exist, or is not mirrored".formatted(name), "42S02", 1146);
    }
    return table;
  }

  /** By name. */
  public List<ViewDefinition> views() {
    return List.copyOf(new TreeMap<>(views).values());
  }

  public @Nullable ViewDefinition view(TableName name) {
    return views.get(name);
  }

  /** Whether the names of all tables and views are known. */
  public boolean listed() {
    return listed;
  }

  /** Whether their definitions are known too, which is all that metadata has to wait for. */
  public boolean described() {
    return settled
        || (listed && entries.values().stream().noneMatch(MirroredTable::awaitsDefinition));
  }

  /** Whether nothing is left to copy. */
  public boolean settled() {
    return settled;
  }

  /** The tables in every role, in no order. */
  public Map<TableName, MirroredTable> entries() {
    return entries;
  }

  public Map<String, DatabaseDefinition> databasesByName() {
    return databases;
  }

  public Map<TableName, ViewDefinition> viewsByName() {
    return views;
  }
}
