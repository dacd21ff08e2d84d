package io.mzmysql.jdbc.declare;

import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies statements to a copy of the declarations. Its methods throw {@link SqlError}. */
public final class Editor {
  /** One statement, which is applied once when it is typed and again when it commits. */
  public interface Change {
    void apply(Editor editor) throws SQLException;
  }

  /** A table that is there without being declared by name. */
  public record Implied(String source, TableName upstream) {}

  /** What the mirror holds besides the declarations. */
  public interface Surroundings {
    /** Null if the URL has no source. */
    @Nullable String urlSource();

    boolean urlHasDatabase(String name);

    @Nullable Implied implied(TableName name);
  }

  final Surroundings surroundings;
  final Map<String, Secret> secrets;
  final Map<String, Map<String, Setting>> connections;
  final Set<String> databases;
  final Map<String, DeclaredSource> sources;
  final Map<TableName, DeclaredTable> tables;
  private final Set<String> toValidate = new HashSet<>();
  private long nextId;

  public Editor(Declarations start, Surroundings surroundings) {
    this.surroundings = surroundings;
    secrets = new TreeMap<>(start.secrets());
    connections = new TreeMap<>(start.connections());
    databases = new HashSet<>(start.databases());
    sources = new TreeMap<>(start.sources());
    tables = new TreeMap<>(start.tables());
    nextId = start.nextId();
  }

  public Declarations result() {
    return new Declarations(secrets, connections, databases, sources, tables, nextId);
  }

  /** The connections that must be able to log in. */
  public Set<String> toValidate() {
    return toValidate;
  }

  public Drops drops(boolean ifExists, boolean cascade) {
    return new Drops(this, ifExists, cascade);
  }

  public void createSecret(String name, Secret value, boolean ifNotExists) {
    if (isFree(
        secrets.containsKey(name), ifNotExists, () -> DeclarationErrors.exists("secret", name))) {
      secrets.put(name, value);
    }
  }

  public void alterSecret(String name, Secret value, boolean ifExists) {
    if (secrets.replace(name, value) == null && !ifExists) {
      throw DeclarationErrors.unknownSecret();
    }
  }

  public void createConnection(
      String name, Map<String, Setting> options, boolean ifNotExists, boolean validate) {
    if (isFree(
        connections.containsKey(name),
        ifNotExists,
        () -> DeclarationErrors.exists("connection", name))) {
      putConnection(name, options, validate);
    }
  }

  /** Sets the given options, and takes away those that are given as empty. */
  public void alterConnection(
      String name, Map<String, Optional<Setting>> changes, boolean ifExists, boolean validate) {
    if (connections.containsKey(name) || !ifExists) {
      Map<String, Setting> options = new HashMap<>(connection(name));
      changes.forEach(
          (option, setting) -> options.compute(option, (unused, old) -> setting.orElse(null)));
      putConnection(name, options, validate);
    }
  }

  private void putConnection(String name, Map<String, Setting> options, boolean validate) {
    if (!options.containsKey(DeclaredOptions.HOST) || !options.containsKey(DeclaredOptions.USER)) {
      throw DeclarationErrors.invalid("A connection needs HOST and USER.");
    }
    if (options.values().stream()
        .anyMatch(each -> each.namesSecret() && !secrets.containsKey(each.text()))) {
      throw DeclarationErrors.unknownSecret();
    }
    connections.put(name, Map.copyOf(options));
    if (validate) {
      toValidate.add(name);
    }
  }

  private Map<String, Setting> connection(String name) {
    Map<String, Setting> options = connections.get(name);
    if (options == null) {
      throw DeclarationErrors.unknown("connection", name);
    }
    return options;
  }

  /** Says whether it was made. */
  public boolean createDatabase(String name, boolean ifNotExists) {
    boolean free =
        isFree(
            hasDatabase(name) || SystemDatabases.includes(name),
            ifNotExists,
            () ->
                new SqlError(
                    1007, "HY000", "Can't create database '%s'; database exists".formatted(name)));
    return free && databases.add(name);
  }

  /** Adds the source that the function makes of a new id, and says whether it did. */
  public boolean createSource(LongFunction<DeclaredSource> withId, boolean ifNotExists) {
    DeclaredSource source = withId.apply(nextId);
    if (!isFree(
        hasSource(source.name()),
        ifNotExists,
        () -> DeclarationErrors.exists("source", source.name()))) {
      return false;
    }
    if (source.connection() != null) {
      connection(source.connection());
    }
    requireDatabase(source.database());
    if (source.progress() != null) {
      isFreeTable(source.progress(), false);
    }
    nextId++;
    sources.put(source.name(), source);
    return true;
  }

  /** Whether an ALTER SOURCE has something to alter. */
  public boolean findsSource(String name, boolean ifExists) {
    if (!hasSource(name) && !ifExists) {
      throw DeclarationErrors.unknown("source", name);
    }
    return hasSource(name);
  }

  public void setPaused(String name, boolean paused) {
    DeclaredSource source = declaredSource(name);
    sources.put(name, source.with(source.options(), source.wildcard(), paused));
  }

  /** Extends the comma lists that options of a source hold. */
  public void addToOptions(String name, Map<String, Setting> more) {
    DeclaredSource source = declaredSource(name);
    Map<String, Setting> options = new HashMap<>(source.options());
    more.forEach(
        (option, setting) ->
            options.merge(
                option, setting, (old, added) -> Setting.of(old.text() + "," + added.text())));
    sources.put(name, source.with(options, source.wildcard(), source.paused()));
  }

  public DeclaredSource declaredSource(String name) {
    DeclaredSource source = sources.get(name);
    if (source == null) {
      findsSource(name, false);
      throw DeclarationErrors.invalid(
          "The source '%s' is the URL's. Change the URL instead.".formatted(name));
    }
    return source;
  }

  /** Adds a subsource, or with a pin a table. */
  public void createTable(
      TableName name, String source, TableName upstream, @Nullable Pin pin, boolean ifNotExists) {
    findsSource(source, false);
    if (isFreeTable(name, ifNotExists)) {
      tables.put(name, new DeclaredTable(nextId++, name, source, upstream, pin));
    }
  }

  private boolean isFreeTable(TableName name, boolean ifNotExists) {
    requireDatabase(name.database());
    boolean taken =
        tables.containsKey(name)
            || implied(name) != null
            || sources.values().stream().anyMatch(source -> name.equals(source.progress()));
    return isFree(taken, ifNotExists, () -> DeclarationErrors.tableExists(name));
  }

  /** The implied table of a name, unless an earlier statement of the transaction has dropped it. */
  @Nullable Implied implied(TableName name) {
    Implied table = surroundings.implied(name);
    if (table == null || table.source.equals(surroundings.urlSource())) {
      return table;
    }
    DeclaredSource source = sources.get(table.source);
    DeclaredSource.Wildcard wildcard = source == null ? null : source.wildcard();
    return wildcard == null || wildcard.dropped().contains(table.upstream) ? null : table;
  }

  private boolean hasSource(String name) {
    return sources.containsKey(name) || name.equals(surroundings.urlSource());
  }

  private boolean hasDatabase(String name) {
    return databases.contains(name) || surroundings.urlHasDatabase(name);
  }

  private void requireDatabase(String name) {
    if (!hasDatabase(name)) {
      throw DeclarationErrors.unknownDatabase(name);
    }
  }

  private static boolean isFree(boolean taken, boolean ifNotExists, Supplier<SqlError> error) {
    if (taken && !ifNotExists) {
      throw error.get();
    }
    return !taken;
  }
}
