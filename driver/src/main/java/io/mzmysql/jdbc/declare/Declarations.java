package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.Secret;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that is declared in one mirror. The names of secrets, connections and sources are in lower
 * case.
 *
 * @param connections the options of each, under the names that they have in a URL
 * @param nextId for the next source or table; an id is never used twice
 */
public record Declarations(
    Map<String, Secret> secrets,
    Map<String, Map<String, Setting>> connections,
    Set<String> databases,
    Map<String, DeclaredSource> sources,
    Map<TableName, DeclaredTable> tables,
    long nextId) {

  /** The current database of a URL with no source. */
  public static final String HOME = "mz";

  /** The id of the URL's source. */
  public static final long URL_SOURCE_ID = 1;

  public Declarations {
    secrets = Collections.unmodifiableMap(new TreeMap<>(secrets));
    connections = Collections.unmodifiableMap(new TreeMap<>(connections));
    databases = Set.copyOf(databases);
    sources = Collections.unmodifiableMap(new TreeMap<>(sources));
    tables = Collections.unmodifiableMap(new TreeMap<>(tables));
  }

  /** What a mirror starts with. */
  public static Declarations initial(boolean urlHasSource) {
    return urlHasSource
        ? new Declarations(Map.of(), Map.of(), Set.of(), Map.of(), Map.of(), URL_SOURCE_ID + 1)
        : new Declarations(Map.of(), Map.of(), Set.of(HOME), Map.of(), Map.of(), URL_SOURCE_ID);
  }

  public List<DeclaredTable> tablesOf(String source) {
    return tables.values().stream().filter(table -> table.source().equals(source)).toList();
  }

  public Declarations with(DeclaredTable table) {
    Map<TableName, DeclaredTable> changed = new HashMap<>(tables);
    changed.put(table.name(), table);
    return new Declarations(secrets, connections, databases, sources, changed, nextId);
  }

  /** These declarations, with the failures that have befallen their tables in the others. */
  public Declarations withFailuresOf(Declarations others) {
    Declarations merged = this;
    for (DeclaredTable other : others.tables.values()) {
      DeclaredTable own = tables.get(other.name());
      if (own != null && own.id() == other.id() && !own.equals(other)) {
        merged = merged.with(other);
      }
    }
    return merged;
  }

  /** A source's own options over those of its connection, with the secrets put in. */
  public Map<String, String> optionsOf(DeclaredSource source) {
    Map<String, String> options =
        source.connection() == null ? new HashMap<>() : optionsOfConnection(source.connection());
    options.putAll(revealed(source.options()));
    return options;
  }

  public Map<String, String> optionsOfConnection(String name) {
    return revealed(Objects.requireNonNull(connections.get(name)));
  }

  private Map<String, String> revealed(Map<String, Setting> settings) {
    Map<String, String> options = new HashMap<>();
    settings.forEach(
        (option, setting) ->
            options.put(
                option,
                setting.namesSecret()
                    ? Objects.requireNonNull(secrets.get(setting.text())).value()
                    : setting.text()));
    return options;
  }
}
