package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.MirroredTable.Role;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.TableStatus;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ddl.AlterTable;
import io.mzmysql.replication.schema.ddl.Altered;
import io.mzmysql.replication.schema.ddl.CreateTable;
import io.mzmysql.replication.schema.ddl.Effect;
import io.mzmysql.replication.schema.ddl.ImplicitIndexes;
import io.mzmysql.store.KeyRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Follows DDL on tables: in place where the stored rows still serve, else by a reload. */
final class TableChanges {
  private static final String REPLACED = "the table was replaced by one that has to be copied";

  private final Writer writer;
  private final Draft draft;
  private final Layouts layouts;
  private final Lookups lookups;

  TableChanges(Writer writer, Layouts layouts, Lookups lookups) {
    this.writer = writer;
    this.layouts = layouts;
    this.lookups = lookups;
    draft = writer.draft();
  }

  /** A table that may never have been empty is copied. */
  void create(CreateTable create, boolean mayHaveRows) {
    DatabaseDefinition database = draft.database(create.name().database());
    if (database == null && draft.selects(create.name())) {
      draft.relist();
    }
    create(
        create.name(),
        create.ifNotExists(),
        database == null || mayHaveRows
            ? Optional.empty()
            : create
                .define(database.collation())
                .map(table -> table.withEngineAssumed(!create.namesEngine())),
        Map.of());
  }

  /** MySQL can refute an assumed engine under each new name; see {@link AssumedEngines}. */
  private boolean mayHaveItsEngine(TableDefinition table) {
    return !table.options().isEngineAssumed()
        || lookups.mayHaveEngine(table.name(), table.options().engine());
  }

  void create(Effect.CreateLike like) {
    MirroredTable source = draft.table(like.source());
    Optional<TableDefinition> definition =
        Optional.ofNullable(source)
            .filter(table -> table.isRunning() || table.isStored())
            .map(table -> table.knownLayout().definition())
            .filter(
                known ->
                    known.isComplete() && !known.options().isSequence() && !known.hasOldUuids())
            .map(known -> known.copyAs(like.name()));
    // A table made like another tends to get its values next.
    create(
        like.name(), like.ifNotExists(), definition, source == null ? Map.of() : source.excluded());
  }

  private void create(
      TableName name,
      boolean ifNotExists,
      Optional<TableDefinition> definition,
      Map<String, String> excluded) {
    MirroredTable known = draft.table(name);
    if (ifNotExists
        && (draft.view(name) != null
            || (known != null && (known.isRunning() || known.isStored())))) {
      return;
    }
    boolean isNew = !ifNotExists || (known == null && draft.listed());
    if (!draft.selects(name)) {
      draft.rediscover(name, REPLACED);
      return;
    }
    MirroredTable table = MirroredTable.named(name, Role.TABLE).withLayout(null, excluded);
    if (isNew
        && definition.filter(this::mayHaveItsEngine).isPresent()
        && lookups.readsWhole(name)) {
      storeEmpty(layouts.fresh(table, definition.get()));
      requireKnownAncestors(name);
    } else {
      draft.put(isNew || known == null ? table : known);
      draft.rediscover(name, REPLACED);
    }
  }

  void drop(TableName name) {
    MirroredTable table = draft.table(name);
    if (table != null && table.role() == Role.VIEW) {
      draft.restart(table, REPLACED);
    } else if (table != null) {
      draft.remove(name);
    }
  }

  void truncate(TableName name) {
    MirroredTable table = draft.table(name);
    if (table != null && table.isRunning() && table.isStored()) {
      storeEmpty(layouts.fresh(table, table.knownLayout().definition()));
    } else {
      draft.reload(name, "TRUNCATE TABLE");
    }
  }

  void rename(TableName from, TableName to) {
    MirroredTable table = draft.table(from);
    boolean wasView = draft.view(from) != null || (table != null && table.role() == Role.VIEW);
    draft.remove(from);
    followInChildren(from, definition -> definition.afterRename(from, to));
    Role role = draft.roleOf(to);
    if (role == null) {
      draft.remove(to);
    } else if (wasView) {
      draft.put(MirroredTable.named(to, Role.VIEW));
    } else if (table == null || table.layout() == null) {
      draft.put(
          table == null
              ? MirroredTable.named(to, role)
              : layouts.withLikelyExclusions(table).withName(to, role));
      draft.rediscover(to, REPLACED);
    } else {
      TableDefinition definition = table.knownLayout().definition().afterRename(from, to);
      boolean readable = role == Role.PARENT || lookups.readsWhole(to);
      String reason = readable ? null : "it was renamed to a name with other grants";
      if (readable && !mayHaveItsEngine(definition)) {
        reason = AssumedEngines.REASON;
      }
      redefine(table.withName(to, role), new Altered(definition, reason), false);
    }
  }

  void alter(AlterTable alter) {
    TableName name = alter.name();
    followInChildren(name, definition -> definition.afterColumnRenames(name, alter::newColumnName));
    MirroredTable known = draft.table(name);
    if (known == null) {
      draft.rediscover(name, REPLACED);
      return;
    }
    Map<String, String> excluded = new HashMap<>();
    layouts
        .withLikelyExclusions(known)
        .excluded()
        .forEach(
            (column, pattern) ->
                excluded.put(NameCase.INSENSITIVE.fold(alter.newColumnName(column)), pattern));
    MirroredTable table = known.withLayout(known.layout(), excluded);
    TableDefinition old = table.layout() == null ? null : table.knownLayout().definition();
    Altered altered = old == null ? new Altered(null, REPLACED) : apply(alter, table);
    TableDefinition definition = altered.definition();
    if (old == null || definition == null) {
      draft.put(table);
      draft.rediscover(name, requireNonNull(altered.reloadReason()));
      return;
    }
    redefine(table, altered, !alter.importsRows());
    if (!definition.foreignKeys().stream().allMatch(key -> hasParent(old, key.parent()))) {
      requireKnownAncestors(name);
    }
  }

  void optimize(AlterTable asAlter) {
    MirroredTable table = draft.table(asAlter.name());
    TableLayout layout = table == null ? null : table.layout();
    if (layout != null && asAlter.copiesToOptimize(layout.definition())) {
      alter(asAlter);
    }
  }

  /** Once ENGINE is set, nothing tells any more whether the table had its rows and foreign keys. */
  private Altered apply(AlterTable alter, MirroredTable table) {
    TableDefinition old = table.knownLayout().definition();
    if (!alter.namesEngine() || !old.options().isEngineAssumed()) {
      return ImplicitIndexes.apply(alter, old, () -> lookups.definition(alter.name()));
    }
    return old.foreignKeys().isEmpty() && isEmpty(table)
        ? alter.apply(old.withEngineAssumed(false))
        : new Altered(null, AssumedEngines.REASON);
  }

  private boolean isEmpty(MirroredTable table) {
    return table.isRunning()
        && table.isStored()
        && !writer.transaction().table(table.storeId()).rows(KeyRange.ALL).next();
  }

  private static boolean hasParent(TableDefinition child, TableName parent) {
    return child.foreignKeys().stream()
        .anyMatch(key -> CascadeGraph.acts(key) && key.parent().equals(parent));
  }

  /** Copies a table again. For a failed one, that vouches for whatever became of its columns. */
  void reloadOnRequest(TableName name, String reason) {
    MirroredTable table = draft.table(name);
    if (table != null && table.status() == TableStatus.FAILED) {
      draft.put(table.withLayout(null, table.excluded()));
      draft.rediscover(name, reason);
    } else {
      draft.reload(name, reason);
    }
  }

  /** A restart empties MEMORY tables, which the server logs only when each is next opened. */
  void reloadMemoryTables(boolean sameServer) {
    List<MirroredTable> inMemory =
        draft.tables(
            table ->
                table.isStored()
                    && table.knownLayout().definition().options().engine().equals("MEMORY"));
    if (!inMemory.isEmpty()
        && !(sameServer && lookups.hasRunSince(writer.position().commitMicros()))) {
      inMemory.forEach(table -> draft.reload(table.name(), "a restart empties a MEMORY table"));
    }
  }

  /**
   * Takes newly excluded columns out of history. It must follow the commit of {@link
   * #applyOptions}.
   */
  void applyOptionsToHistory() {
    writer.chronicle().eraseExcluded(layouts);
  }

  /** Brings the catalog in line with the options, which may have changed since it was stored. */
  void applyOptions() {
    draft.viewNames().stream().filter(name -> !draft.selects(name)).forEach(draft::remove);
    for (MirroredTable table : draft.tables(each -> each.status() != TableStatus.FAILED)) {
      if (draft.selects(table.name()) == (table.role() == Role.PARENT)) {
        draft.rediscover(table.name(), "the choice of tables changed");
      }
    }
    draft.tables(MirroredTable::isStored).forEach(this::applyOptions);
  }

  private void applyOptions(MirroredTable table) {
    TableLayout old = table.knownLayout();
    if (old.isOutdated(writer.transaction().table(table.storeId()))) {
      redefine(
          table,
          new Altered(old.definition(), "an earlier version of the driver stored it"),
          false);
      return;
    }
    Optional<MirroredTable> next = layouts.altered(table, old.definition(), Map.of());
    // Only a new copy takes an excluded column's values off the disk.
    boolean keeps =
        next.isPresent() && next.get().knownLayout().columns().size() == old.columns().size();
    if (!keeps || !next.get().knownLayout().indexes().equals(old.indexes())) {
      String reason = keeps ? null : "the options excludeColumns or textColumns changed";
      redefine(table, new Altered(old.definition(), reason), false);
    }
  }

  private void redefine(MirroredTable table, Altered altered, boolean emptyStaysEmpty) {
    TableDefinition definition = requireNonNull(altered.definition());
    if (table.role() == Role.PARENT && (table.isRunning() || table.isStored())) {
      draft.put(layouts.fresh(table, definition).running(MirroredTable.NOT_STORED));
      return;
    }
    boolean holdsRows = table.isRunning() && table.isStored();
    String reason =
        holdsRows && altered.reloadReason() == null
            ? Provisos.broken(writer, table, altered.provisos())
            : altered.reloadReason();
    Optional<MirroredTable> next =
        holdsRows && reason == null
            ? layouts.altered(table, definition, altered.fills())
            : Optional.empty();
    if (next.isPresent()) {
      keepRows(table, next.get());
    } else if (emptyStaysEmpty && isEmpty(table)) {
      storeEmpty(layouts.fresh(table, definition));
    } else {
      Role role = requireNonNullElse(draft.roleOf(table.name()), table.role());
      draft.restart(
          layouts.fresh(table.withName(table.name(), role), definition),
          requireNonNullElse(reason, "a column that is served as text changed"));
    }
  }

  private void keepRows(MirroredTable old, MirroredTable next) {
    if (refuse(next)) {
      return;
    }
    MirroredTable inPlace =
        old.knownLayout().canBecome(next.knownLayout()) ? writer.alterTable(old, next) : null;
    draft.put(inPlace != null ? inPlace : Rebuild.run(writer, old, next));
  }

  private void storeEmpty(MirroredTable table) {
    if (!refuse(table)) {
      draft.put(table.running(writer.createTable(table.knownLayout().schema(), false)));
    }
  }

  private boolean refuse(MirroredTable table) {
    Optional<String> refusal = layouts.refusal(table);
    refusal.ifPresent(why -> draft.put(layouts.refused(table, why)));
    return refusal.isPresent();
  }

  /** A table may run only while the cascades that reach it can be read. Its copy sees to that. */
  private void requireKnownAncestors(TableName name) {
    if (!draft.missingParents(name).isEmpty()
        || draft.ancestors(name).anyMatch(MirroredTable::isWaiting)) {
      draft.reloadWithDescendants(name, "it got a foreign key to a table of unknown definition");
    }
  }

  private void followInChildren(TableName parent, UnaryOperator<TableDefinition> change) {
    for (MirroredTable table :
        draft.tables(each -> each.layout() != null && !each.name().equals(parent))) {
      TableLayout layout = table.knownLayout();
      if (layout.definition().foreignKeys().stream().anyMatch(key -> key.parent().equals(parent))) {
        draft.put(
            table.withLayout(
                layout.withDefinition(change.apply(layout.definition())), table.excluded()));
      }
    }
  }
}
