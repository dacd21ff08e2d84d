package io.mzmysql.sql;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.sql.bind.Tables;
import io.mzmysql.sql.parse.Parser;
import io.mzmysql.sql.parse.TableSyntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of one catalog and the system tables. It notes each answer that it gives. */
final class CatalogTables implements Tables {
  /** A name, and the definition that it stood for. */
  record Lookup(
      @Nullable String database, String name, @Nullable String current, @Nullable Entry found) {}

  private final QueryEngine engine;
  private final Catalog catalog;
  private final List<Lookup> lookups = new ArrayList<>();

  CatalogTables(QueryEngine engine, Catalog catalog) {
    this.engine = engine;
    this.catalog = catalog;
  }

  List<Lookup> lookups() {
    return List.copyOf(lookups);
  }

  /** Whether the name stands for the very same definition here. */
  boolean agreesWith(Lookup earlier) {
    Entry now = resolve(earlier.database, earlier.name, earlier.current);
    return definition(now) == definition(earlier.found);
  }

  private static @Nullable Object definition(@Nullable Entry entry) {
    if (entry instanceof Stored stored) {
      return stored.table();
    }
    return entry instanceof View view
        ? view.definition()
        : entry instanceof Virtual virtual ? virtual.table() : null;
  }

  /** The base tables that a statement reads, through views too, whether they exist or not. */
  Set<TableName> readBy(Parser.Statement statement, @Nullable String current) {
    var tables = new LinkedHashSet<TableName>();
    collect(statement, current, tables, new HashSet<>());
    return Set.copyOf(tables);
  }

  private void collect(
      Parser.Statement statement,
      @Nullable String current,
      Set<TableName> tables,
      Set<TableName> views) {
    for (TableSyntax.Named named : statement.tables()) {
      Entry entry = find(named.database(), named.name(), current);
      String database = named.database() == null ? current : named.database();
      if (entry instanceof View view) {
        ViewDefinition definition = view.definition();
        tables.add(definition.name());
        if (definition.error() == null && views.add(definition.name())) {
          collect(parse(definition), definition.name().database(), tables, views);
        }
      } else if (!(entry instanceof Virtual) && database != null) {
        tables.add(nameCase().table(database, named.name()));
      }
    }
  }

  boolean foundCatalogDescription() {
    return lookups.stream()
        .anyMatch(
            each -> each.found instanceof Virtual virtual && virtual.table().describesCatalog());
  }

  @Override
  public NameCase nameCase() {
    return engine.options.nameCase();
  }

  @Override
  public @Nullable Entry find(@Nullable String database, String name, @Nullable String current) {
    Entry found = resolve(database, name, current);
    lookups.add(new Lookup(database, name, current, found));
    return found;
  }

  @Override
  public Parser.Statement parse(ViewDefinition view) {
    return engine.prepare(view.select(), new SqlMode(0, engine.options.mariaDb())).statement;
  }

  private @Nullable Entry resolve(
      @Nullable String qualifier, String name, @Nullable String current) {
    String database = qualifier == null ? current : qualifier;
    Entry found = database == null ? null : inDatabase(database, name);
    return found == null && qualifier == null ? virtual(null, name) : found;
  }

  private @Nullable Entry inDatabase(String database, String name) {
    TableName folded = nameCase().table(database, name);
    MirroredTable table = catalog.table(folded);
    if (table != null) {
      return new Stored(table);
    }
    ViewDefinition view = catalog.view(folded);
    return view != null ? new View(view) : virtual(database, name);
  }

  private @Nullable Entry virtual(@Nullable String database, String name) {
    for (VirtualTables family : engine.options.virtualTables()) {
      VirtualTable table = family.find(database, name);
      if (table != null) {
        return new Virtual(new TableName(database == null ? "" : database, name), table);
      }
    }
    return null;
  }
}
