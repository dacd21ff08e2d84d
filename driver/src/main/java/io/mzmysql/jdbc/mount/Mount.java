package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One running source, and the local names of its tables. Immutable. */
public final class Mount {
  static final String GONE = "it was dropped or renamed upstream, or may no longer be read";

  /** A table as queries see it, and its name in the source. */
  record Served(MirroredTable table, TableName upstream) {}

  private final Source source;
  private final @Nullable DeclaredSource declaration;
  private final List<DeclaredTable> declaredTables;
  private final NameCase nameCase;

  /** A null declaration stands for the URL. */
  Mount(Source source, @Nullable DeclaredSource declaration, Declarations all) {
    this.source = source;
    this.declaration = declaration;
    declaredTables = all.tablesOf(key(source));
    nameCase = NameCase.of(source.facts().lowerCaseTableNames());
  }

  /** The name by which declarations refer to a source. */
  static String key(Source source) {
    return source.settings().name().toLowerCase(Locale.ROOT);
  }

  public long id() {
    return declaration == null ? Declarations.URL_SOURCE_ID : declaration.id();
  }

  public String name() {
    return source.settings().name();
  }

  /** For status. A connection reads through {@link SessionSources#handle}. */
  public Source source() {
    return source;
  }

  public @Nullable DeclaredSource declaration() {
    return declaration;
  }

  public boolean isUrl() {
    return declaration == null;
  }

  List<DeclaredTable> declaredTables() {
    return declaredTables;
  }

  TableName upstream(DeclaredTable table) {
    return nameCase.table(table.upstream().database(), table.upstream().table());
  }

  /** Whether tables come into a local database by themselves, as they are made upstream. */
  boolean fills(String database) {
    return declaration != null
        && declaration.wildcard() != null
        && declaration.database().equals(database);
  }

  /** Every table of a catalog of this source that queries can name. */
  public List<MirroredTable> served(Catalog catalog) {
    List<MirroredTable> served = new ArrayList<>(isUrl() ? catalog.tables() : List.of());
    renamed(catalog).forEach(each -> served.add(each.table));
    return served;
  }

  /** Those that a declaration has given a local name. Views are not among them. */
  List<Served> renamed(Catalog catalog) {
    Map<TableName, TableName> implied = implied(catalog);
    Map<TableName, TableName> localNames = new HashMap<>(implied);
    declaredTables.forEach(table -> localNames.putIfAbsent(upstream(table), table.name()));
    var shapes = new Shapes(catalog, localNames, source.settings().read().queryWithFinal());
    List<Served> served = new ArrayList<>();
    implied.forEach(
        (upstream, local) -> served.add(new Served(shapes.table(local, upstream, null), upstream)));
    for (DeclaredTable table : declaredTables) {
      served.add(
          new Served(shapes.table(table.name(), upstream(table), table.pin()), upstream(table)));
    }
    return served;
  }

  /**
   * The upstream names behind some local ones.
   *
   * @param unchanged the names that are read in the URL's catalog, through its views too
   */
  public Set<TableName> upstreamOf(
      Set<TableName> local, Catalog catalog, Supplier<Set<TableName>> unchanged) {
    if (isUrl() && declaredTables.isEmpty()) {
      return unchanged.get();
    }
    Set<TableName> upstream = new HashSet<>(isUrl() ? unchanged.get() : Set.of());
    implied(catalog)
        .forEach(
            (each, name) -> {
              if (local.contains(name)) {
                upstream.add(each);
              }
            });
    declaredTables.stream()
        .filter(table -> local.contains(table.name()))
        .forEach(table -> upstream.add(upstream(table)));
    return upstream;
  }

  /** The local name of each upstream table that the wildcard covers. */
  private Map<TableName, TableName> implied(Catalog catalog) {
    DeclaredSource.Wildcard wildcard = declaration == null ? null : declaration.wildcard();
    Map<TableName, TableName> names = new TreeMap<>();
    if (declaration != null && wildcard != null) {
      for (MirroredTable table : catalog.entries().values()) {
        if (table.role() == MirroredTable.Role.TABLE && wildcard.covers(table.name(), nameCase)) {
          names.put(table.name(), new TableName(declaration.database(), table.name().table()));
        }
      }
    }
    return names;
  }

  /** The pinned tables that the source's next catalog fails, each with its cause. */
  List<DeclaredTable> broken(Catalog after, Set<TableName> removed) {
    List<DeclaredTable> broken = new ArrayList<>();
    for (DeclaredTable table : declaredTables) {
      Pin pin = table.pin();
      String cause =
          pin == null || pin.failure() != null ? null : breakage(table, pin, after, removed);
      if (pin != null && cause != null) {
        broken.add(table.with(pin.failed(cause)));
      }
    }
    return broken;
  }

  private @Nullable String breakage(
      DeclaredTable table, Pin pin, Catalog after, Set<TableName> removed) {
    TableName name = upstream(table);
    if (removed.contains(name)) {
      return GONE;
    }
    MirroredTable old = source.state().catalog().table(name);
    MirroredTable now = after.table(name);
    if (old == null
        || now == null
        || !now.isStored()
        || (old.isStored() && old.layout() == now.layout())) {
      return null;
    }
    if (old.isStored() && pin.conflictWith(old.knownLayout()) != null) {
      // After a crash, the mirror passes again through what came before the table was made.
      return null;
    }
    String conflict = pin.conflictWith(now.knownLayout());
    boolean inPlace = old.isRunning() && now.isRunning();
    return conflict == null && inPlace
        ? pin.replacedBetween(old.knownLayout(), now.knownLayout())
        : conflict;
  }
}
