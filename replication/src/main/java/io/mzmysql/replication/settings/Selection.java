package io.mzmysql.replication.settings;

import java.util.List;
import java.util.Set;

/**
 * The databases, tables and columns that the user asked for.
 *
 * @param databases empty for all but MySQL's own
 * @param includeTables empty for all
 */
public record Selection(
    Set<String> databases,
    List<NamePattern> includeTables,
    List<NamePattern> excludeTables,
    List<NamePattern> excludeColumns,
    List<NamePattern> textColumns) {
  private static final Set<String> SYSTEM_DATABASES =
      Set.of("mysql", "sys", "information_schema", "performance_schema");

  /** No table at all: none has an empty name. */
  public static final Selection NOTHING =
      new Selection(
          Set.of(), List.of(new NamePattern(List.of(""))), List.of(), List.of(), List.of());

  public Selection {
    databases = Set.copyOf(databases);
    includeTables = List.copyOf(includeTables);
    excludeTables = List.copyOf(excludeTables);
    excludeColumns = List.copyOf(excludeColumns);
    textColumns = List.copyOf(textColumns);
  }

  /** Everything in the given databases. */
  public static Selection of(String... databases) {
    return new Selection(Set.of(databases), List.of(), List.of(), List.of(), List.of());
  }

  /**
   * Whether the database is mirrored.
   *
   * @param ignoreCase whether the server's {@code lower_case_table_names} is not 0
   */
  public boolean includesDatabase(String database, boolean ignoreCase) {
    if (databases.isEmpty()) {
      return !SYSTEM_DATABASES.contains(database);
    }
    return ignoreCase
        ? databases.stream().anyMatch(database::equalsIgnoreCase)
        : databases.contains(database);
  }

  /** Whether a table or view of a mirrored database passes the filters. */
  public boolean includesTable(String database, String table) {
    return (includeTables.isEmpty() || anyMatches(includeTables, database, table))
        && !anyMatches(excludeTables, database, table);
  }

  public boolean servesAsText(String database, String table, String column) {
    return anyMatches(textColumns, database, table, column);
  }

  private static boolean anyMatches(List<NamePattern> patterns, String... name) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(name));
  }
}
