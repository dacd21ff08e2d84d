package io.mzmysql.jdbc.mount;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.types.text.Collation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The one catalog that some catalogs of the sources make, and where its tables come from. */
final class Namespace {
  /** A table's source, by its place among the mounts, and its name there. */
  record Origin(int mount, TableName upstream) {}

  private final List<Catalog> parts;
  private final Map<TableName, Origin> origins = new HashMap<>();
  private final Set<TableName> ambiguous = new TreeSet<>();
  private final Map<TableName, MirroredTable> tables = new HashMap<>();
  private final Map<TableName, ViewDefinition> views = new HashMap<>();
  private final MirrorState state;

  Namespace(List<Mount> mounts, Set<String> declaredDatabases, List<MirrorState> states) {
    parts = states.stream().map(MirrorState::catalog).toList();
    Map<String, DatabaseDefinition> databases = new HashMap<>();
    declaredDatabases.forEach(
        name -> databases.put(name, new DatabaseDefinition(name, Collation.UTF8MB4_0900_AI_CI)));
    for (int i = 0; i < parts.size(); i++) {
      Catalog part = parts.get(i);
      if (mounts.get(i).isUrl()) {
        databases.putAll(part.databasesByName());
        tables.putAll(part.entries());
        views.putAll(part.viewsByName());
      }
      for (Mount.Served served : mounts.get(i).renamed(part)) {
        add(served.table(), new Origin(i, served.upstream()));
      }
    }
    state =
        MirrorState.of(
            new Catalog(databases, tables, views, parts.stream().allMatch(Catalog::listed)));
  }

  private void add(MirroredTable table, Origin origin) {
    TableName name = table.name();
    MirroredTable other = tables.put(name, table);
    origins.put(name, origin);
    if (views.remove(name) != null
        || (other != null && other.role() != MirroredTable.Role.PARENT)) {
      ambiguous.add(name);
      tables.put(
          name,
          table.failed(
              "several upstream tables have come to have this name. DROP TABLE takes %s away."
                  .formatted(origin.upstream)));
    }
  }

  boolean isMadeOf(List<MirrorState> states) {
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) != states.get(i).catalog()) {
        return false;
      }
    }
    return true;
  }

  MirrorState state() {
    return state;
  }

  /** Null for a table of the URL's source under its own name, and for an unknown one. */
  @Nullable Origin origin(TableName name) {
    return origins.get(name);
  }

  Set<TableName> ambiguous() {
    return ambiguous;
  }
}
