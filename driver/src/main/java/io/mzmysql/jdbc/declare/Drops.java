package io.mzmysql.jdbc.declare;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules of DROP: what depends on an object goes with it under CASCADE, or else keeps it. */
public final class Drops {
  private final Editor editor;
  private final boolean ifExists;
  private final boolean cascade;

  Drops(Editor editor, boolean ifExists, boolean cascade) {
    this.editor = editor;
    this.ifExists = ifExists;
    this.cascade = cascade;
  }

  public void secret(String name) {
    require(editor.secrets.remove(name) != null, DeclarationErrors::unknownSecret);
    var reference = new Setting(name, true);
    List<String> users =
        editor.connections.entrySet().stream()
            .filter(each -> each.getValue().containsValue(reference))
            .map(Map.Entry::getKey)
            .toList();
    dropDependents("secret", name, users, this::connection);
  }

  public void connection(String name) {
    require(
        editor.connections.remove(name) != null,
        () -> DeclarationErrors.unknown("connection", name));
    dropDependents(
        "connection", name, sources(source -> name.equals(source.connection())), this::source);
  }

  /**
   * Drops a source, or else a subsource.
   *
   * @param asTable the name read as a subsource's; null if no database is selected
   */
  public void sourceOrSubsource(String name, @Nullable TableName asTable) {
    if (editor.findsSource(name, true)) {
      DeclaredSource source = editor.declaredSource(name);
      if (source.wildcard() != null && !cascade) {
        throw DeclarationErrors.needed("source", name, source.database() + ".*");
      }
      source(name);
      return;
    }
    DeclaredTable declared = asTable == null ? null : editor.tables.get(asTable);
    if (declared != null && declared.pin() != null) {
      throw DeclarationErrors.invalid("'%s' is a table. Use DROP TABLE.".formatted(asTable));
    }
    require(
        asTable != null && dropsTable(asTable), () -> DeclarationErrors.unknown("source", name));
  }

  private void source(String name) {
    editor.sources.remove(name);
    dropDependents(
        "source", name, tables(table -> table.source().equals(name)), editor.tables::remove);
  }

  public void table(TableName name) throws SQLException {
    if (!dropsTable(name)) {
      refuseUpstream(name.database(), "DROP TABLE");
      require(false, () -> new SqlError(1051, "42S02", "Unknown table '%s'".formatted(name)));
    }
  }

  private boolean dropsTable(TableName name) {
    if (editor.tables.remove(name) != null) {
      return true;
    }
    Editor.Implied implied = editor.implied(name);
    DeclaredSource source = implied == null ? null : editor.sources.get(implied.source());
    if (implied == null || source == null) {
      return false;
    }
    DeclaredSource.Wildcard rest =
        Objects.requireNonNull(source.wildcard()).without(implied.upstream());
    editor.sources.put(source.name(), source.with(source.options(), rest, source.paused()));
    return true;
  }

  /** As in MySQL, what is inside a database goes with it, unless the statement says RESTRICT. */
  public void database(String name, boolean restrict) throws SQLException {
    refuseUpstream(name, "DROP DATABASE");
    if (name.equals(Declarations.HOME) && editor.surroundings.urlSource() == null) {
      throw DeclarationErrors.invalid(
          "The database mz cannot be dropped. Drop its sources instead.");
    }
    require(
        editor.databases.remove(name),
        () ->
            new SqlError(
                1008, "HY000", "Can't drop database '%s'; database doesn't exist".formatted(name)));
    List<TableName> tables = tables(table -> table.name().database().equals(name));
    List<String> sources = sources(source -> source.database().equals(name));
    if (restrict && !(tables.isEmpty() && sources.isEmpty())) {
      throw DeclarationErrors.needed(
          "database", name, sources.isEmpty() ? tables.get(0) : sources.get(0));
    }
    tables.forEach(editor.tables::remove);
    sources.forEach(this::source);
  }

  /** Where the URL has a source, a name that was not declared is taken to be MySQL's. */
  private void refuseUpstream(String database, String statement) throws SQLException {
    if (editor.surroundings.urlSource() != null && !editor.databases.contains(database)) {
      throw JdbcErrors.readOnly(statement);
    }
  }

  private List<String> sources(Predicate<DeclaredSource> test) {
    return editor.sources.values().stream().filter(test).map(DeclaredSource::name).toList();
  }

  private List<TableName> tables(Predicate<DeclaredTable> test) {
    return editor.tables.values().stream().filter(test).map(DeclaredTable::name).toList();
  }

  private <T> void dropDependents(String kind, String name, List<T> dependents, Consumer<T> drop) {
    if (!dependents.isEmpty() && !cascade) {
      throw DeclarationErrors.needed(kind, name, dependents.get(0));
    }
    dependents.forEach(drop);
  }

  private void require(boolean found, Supplier<SqlError> error) {
    if (!found && !ifExists) {
      throw error.get();
    }
  }
}
