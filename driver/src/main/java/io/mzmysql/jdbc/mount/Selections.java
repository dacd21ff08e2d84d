package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.NamePattern;
import io.mzmysql.replication.settings.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out what a declared source must store in order to serve its tables. */
final class Selections {
  private static final String ANY = "*";

  private final DeclaredSource.@Nullable Wildcard wildcard;
  private final Map<TableName, List<DeclaredTable>> references = new TreeMap<>();

  private Selections(DeclaredSource.@Nullable Wildcard wildcard, List<DeclaredTable> tables) {
    this.wildcard = wildcard;
    tables.forEach(
        table ->
            references.computeIfAbsent(table.upstream(), name -> new ArrayList<>()).add(table));
  }

  /** An engine mirrors what its own statement says, whatever tables are made from it later. */
  static Selection of(DeclaredSource source, List<DeclaredTable> tables) {
    if (source.wildcard() == null && tables.isEmpty()) {
      return Selection.NOTHING;
    }
    Selection needed = new Selections(source.wildcard(), tables).selection();
    return source.isEngine()
        ? new Selection(
            Objects.requireNonNull(source.wildcard()).databases(),
            List.of(),
            needed.excludeTables(),
            List.of(),
            List.of())
        : needed;
  }

  private Selection selection() {
    Set<String> databases = new TreeSet<>(wildcard == null ? Set.of() : wildcard.databases());
    List<NamePattern> included = new ArrayList<>();
    if (wildcard == null || !databases.isEmpty()) {
      databases.forEach(database -> included.add(pattern(database, ANY)));
      for (TableName name : references.keySet()) {
        databases.add(name.database());
        included.add(pattern(name.database(), name.table()));
      }
    }
    return new Selection(databases, included, excludedTables(), excludedColumns(), List.of());
  }

  private List<NamePattern> excludedTables() {
    Set<TableName> dropped = wildcard == null ? Set.of() : wildcard.dropped();
    return dropped.stream()
        .sorted()
        .map(name -> pattern(name.database(), name.table()))
        .filter(
            pattern ->
                references.keySet().stream()
                    .noneMatch(name -> pattern.matches(name.database(), name.table())))
        .toList();
  }

  /** A column stays off the disk if no table at all serves it. */
  private List<NamePattern> excludedColumns() {
    List<NamePattern> excluded = new ArrayList<>();
    references.forEach(
        (name, tables) -> {
          Pin first = tables.get(0).pin();
          for (String column :
              first == null || isCovered(name) ? List.<String>of() : first.excluded()) {
            if (isExcludedByAll(name, column)) {
              excluded.add(pattern(name.database(), name.table(), column));
            }
          }
        });
    return excluded;
  }

  private boolean isCovered(TableName name) {
    return wildcard != null && wildcard.covers(name, NameCase.SENSITIVE);
  }

  /** Patterns ignore letter case, so they also reach a table that differs only in that. */
  private boolean isExcludedByAll(TableName name, String column) {
    NamePattern reach = pattern(name.database(), name.table());
    return references.values().stream()
        .flatMap(List::stream)
        .filter(table -> reach.matches(table.upstream().database(), table.upstream().table()))
        .allMatch(table -> table.pin() != null && table.pin().excludes(column));
  }

  private static NamePattern pattern(String... parts) {
    return new NamePattern(List.of(parts));
  }
}
