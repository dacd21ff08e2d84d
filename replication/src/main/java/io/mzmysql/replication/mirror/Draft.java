package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.settings.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog as the writer is changing it, ahead of the one that readers see. */
public final class Draft {
  private final Map<String, DatabaseDefinition> databases = new HashMap<>();
  private final Map<TableName, MirroredTable> entries = new HashMap<>();
  private final Map<TableName, ViewDefinition> views = new HashMap<>();
  private final Selection selection;
  private final boolean ignoreCase;
  private boolean listed;
  private long listingRequests;
  private long revision;
  private @Nullable CascadeGraph graph;
  private boolean mayHaveNeedlessParents = true;
  private Set<TableName> changed = new HashSet<>();
  private Set<TableName> removed = new HashSet<>();
  private Set<TableName> unrecorded = new HashSet<>();
  private final Set<Long> replacedStoreIds = new HashSet<>();

  public Draft(Catalog catalog, Selection selection, NameCase nameCase) {
    this.selection = selection;
    ignoreCase = nameCase == NameCase.INSENSITIVE;
    databases.putAll(catalog.databasesByName());
    entries.putAll(catalog.entries());
    views.putAll(catalog.viewsByName());
    listed = catalog.listed();
  }

  Catalog build() {
    return new Catalog(
        new HashMap<>(databases), new HashMap<>(entries), new HashMap<>(views), listed);
  }

  /** Rises with every change. */
  public long revision() {
    return revision;
  }

  public boolean selects(String database) {
    return selection.includesDatabase(database, ignoreCase);
  }

  public boolean selects(TableName name) {
    return selects(name.database()) && selection.includesTable(name.database(), name.table());
  }

  public CascadeGraph graph() {
    if (graph == null) {
      graph = new CascadeGraph(entries.values());
    }
    return graph;
  }

  /** The role that a base table of this name has, if any. */
  public MirroredTable.@Nullable Role roleOf(TableName name) {
    if (selects(name)) {
      return MirroredTable.Role.TABLE;
    }
    return graph().linksFrom(name).isEmpty() ? null : MirroredTable.Role.PARENT;
  }

  public @Nullable MirroredTable table(TableName name) {
    return entries.get(name);
  }

  /** The tables of every role that pass a test, as a list of the caller's own. */
  public List<MirroredTable> tables(Predicate<MirroredTable> test) {
    return entries.values().stream().filter(test).toList();
  }

  public void put(MirroredTable table) {
    MirroredTable old = entries.put(table.name(), table);
    views.remove(table.name());
    onChange(table.name(), old, table);
  }

  /** Notes what changed, so that a commit does not have to look at every table. */
  private void onChange(TableName name, @Nullable MirroredTable old, @Nullable MirroredTable now) {
    if (old == null || now == null || old.layout() != now.layout()) {
      graph = null;
      mayHaveNeedlessParents = true;
    }
    if (old != null) {
      old.forEachStoreId(replacedStoreIds::add);
    }
    if (now != null) {
      now.forEachStoreId(replacedStoreIds::remove);
    }
    changed.add(name);
    unrecorded.add(name);
    revision++;
  }

  /** The names whose entries changed since the last call. */
  public Set<TableName> takeChanged() {
    Set<TableName> taken = changed;
    changed = new HashSet<>();
    return taken;
  }

  /** The names that were forgotten since the last call, even if they are in use again. */
  Set<TableName> takeRemoved() {
    Set<TableName> taken = removed;
    removed = new HashSet<>();
    return taken;
  }

  /** The names of the tables and views that changed since the last call, for the chronicle. */
  Set<TableName> takeUnrecorded() {
    Set<TableName> taken = unrecorded;
    unrecorded = new HashSet<>();
    return taken;
  }

  /** Of the store tables that were just made, or that entries have let go, those now unused. */
  Set<Long> takeUnusedStoreIds(List<Long> created) {
    Set<Long> unused = new HashSet<>(created);
    unused.addAll(replacedStoreIds);
    replacedStoreIds.clear();
    if (!unused.isEmpty()) {
      entries.values().forEach(table -> table.forEachStoreId(unused::remove));
    }
    return unused;
  }

  public @Nullable ViewDefinition view(TableName name) {
    return views.get(name);
  }

  public Set<TableName> viewNames() {
    return Set.copyOf(views.keySet());
  }

  public void put(ViewDefinition view) {
    remove(view.name());
    views.put(view.name(), view);
    unrecorded.add(view.name());
    revision++;
  }

  /** Forgets a table or a view. */
  public void remove(TableName name) {
    MirroredTable old = entries.remove(name);
    if (old != null || views.remove(name) != null) {
      onChange(name, old, null);
      removed.add(name);
    }
  }

  public @Nullable DatabaseDefinition database(String name) {
    return databases.get(name);
  }

  public Set<String> databaseNames() {
    return Set.copyOf(databases.keySet());
  }

  public void put(DatabaseDefinition database) {
    databases.put(database.name(), database);
    revision++;
  }

  public void removeDatabase(String name) {
    if (databases.remove(name) != null) {
      revision++;
    }
  }

  public boolean listed() {
    return listed;
  }

  /** Asks for the names and grants to be read again. */
  public void relist() {
    listed = false;
    listingRequests++;
    revision++;
  }

  /** Rises with each {@link #relist}, which outdates a listing that is under way. */
  public long listingRequests() {
    return listingRequests;
  }

  public void markListed() {
    listed = true;
    revision++;
  }

  /** Throws a table's rows away, and has its definition and its rows read again. */
  public void restart(MirroredTable table, String reason) {
    restart(table, reason, table.needsSnapshot());
  }

  private void restart(MirroredTable table, String reason, boolean snapshot) {
    CopyHistory history = table.history();
    boolean wasReadable = table.isRunning() && table.isStored();
    put(
        table
            .copying(MirroredTable.NOT_STORED, CopyProgress.waiting(snapshot))
            .withHistory(wasReadable ? history.reloaded(reason) : history));
  }

  /** Says that a table's rows changed in an unknown way. A copy that has not begun will see it. */
  public void reload(TableName name, String reason) {
    MirroredTable table = entries.get(name);
    if (table != null && table.isStored()) {
      restart(table, reason);
    }
  }

  /** As {@link #reload}, for a change that may have cascaded. */
  public void reloadWithDescendants(TableName name, String reason) {
    descendants(name).forEach(each -> reload(each, reason));
  }

  /** Says that nothing is known of a name any more: it may be a table, a view or gone. */
  public void rediscover(TableName name, String reason) {
    MirroredTable.Role role = roleOf(name);
    MirroredTable known = entries.get(name);
    if (role == null) {
      remove(name);
    } else if (known == null) {
      put(MirroredTable.named(name, views.containsKey(name) ? MirroredTable.Role.VIEW : role));
    } else {
      restart(known.withName(name, role), reason);
    }
    // Its cascades cannot be read until its definition is.
    descendants(name).forEach(each -> reload(each, reason));
  }

  /** Has tables copied together from one snapshot, unless none of them holds rows yet. */
  public void reloadAsSnapshot(Set<TableName> names, String reason) {
    List<MirroredTable> tables = names.stream().map(entries::get).filter(Objects::nonNull).toList();
    if (tables.stream().anyMatch(MirroredTable::isStored)) {
      tables.stream()
          .filter(table -> table.isStored() || table.isWaiting())
          .forEach(table -> restart(table, reason, true));
    }
  }

  /** The table and every table that its cascades can reach. */
  private Set<TableName> descendants(TableName name) {
    return CascadeGraph.closure(List.of(name), graph()::children);
  }

  /** Every other table whose cascades can reach this one. */
  public Stream<MirroredTable> ancestors(TableName name) {
    return CascadeGraph.closure(List.of(name), graph()::parents).stream()
        .skip(1)
        .map(entries::get)
        .filter(Objects::nonNull);
  }

  /** The parents that this table's cascades come from, and that the catalog ought to have. */
  public List<TableName> missingParents(TableName name) {
    return graph()
        .parents(name)
        .filter(parent -> !entries.containsKey(parent) && !selects(parent))
        .toList();
  }

  /** Whether the catalog still has the attempt to copy that this entry stands for. */
  public boolean isSameAttempt(MirroredTable table) {
    MirroredTable current = entries.get(table.name());
    CopyProgress now = current == null ? null : current.copy();
    return now != null && now.attempt() == requireNonNull(table.copy()).attempt();
  }

  /** Forgets the parents whose cascades no longer reach a selected table. */
  public void dropNeedlessParents() {
    if (!mayHaveNeedlessParents) {
      return;
    }
    mayHaveNeedlessParents = false;
    for (MirroredTable table : tables(each -> each.role() == MirroredTable.Role.PARENT)) {
      if (descendants(table.name()).stream().noneMatch(this::selects)) {
        remove(table.name());
      }
    }
  }
}
