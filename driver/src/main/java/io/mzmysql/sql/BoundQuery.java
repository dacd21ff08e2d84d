package io.mzmysql.sql;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.sql.bind.Binding;
import io.mzmysql.sql.exec.Plans;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.parse.Parser;
import io.mzmysql.sql.tree.Query;
import io.mzmysql.sql.tree.Relation;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query's typed tree, and all that the tree depends on. */
final class BoundQuery {
  final Query query;
  final Plans plans;
  final boolean reusable;
  final Map<String, Literal> initialVariables;
  private final QueryEngine engine;
  private final @Nullable String database;
  private final Settings settings;
  private final @Nullable ZoneRules zone;
  private final List<Argument> arguments;
  private final BitSet inlined;
  private final List<CatalogTables.Lookup> lookups;
  private volatile Catalog checked;

  BoundQuery(
      QueryEngine engine,
      Parser.Statement statement,
      Catalog catalog,
      SessionContext session,
      List<Argument> arguments) {
    var tables = new CatalogTables(engine, catalog);
    var binding =
        new Binding(statement, tables, engine.options.queryWithFinal(), session, arguments);
    this.engine = engine;
    this.arguments = List.copyOf(arguments);
    query = binding.bind();
    initialVariables = binding.initialVariables();
    plans = new Plans(query, engine.options.workBytes());
    reusable = binding.isReusable();
    database = session.database();
    settings = session.settings();
    zone = binding.dependsOnZone() ? session.zone() : null;
    inlined = binding.inlinedParameters();
    lookups = tables.lookups();
    checked = catalog;
  }

  /** Gives a row of no columns for each that the query would give without its last LIMIT. */
  Plans unlimited() {
    Relation rows =
        query.relation() instanceof Relation.Limit limit ? limit.input() : query.relation();
    Relation unsorted = rows instanceof Relation.Sort sort ? sort.input() : rows;
    return new Plans(
        new Query(unsorted, List.of(), List.of(), query.slotCount()), engine.options.workBytes());
  }

  /** Whether binding again would give the same tree. */
  boolean serves(Catalog catalog, SessionContext session, List<Argument> given) {
    if (!Objects.equals(database, session.database())
        || !settings.equals(session.settings())
        || (zone != null && !zone.equals(session.zone()))) {
      return false;
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (!fits(given.get(i), arguments.get(i), inlined.get(i))) {
        return false;
      }
    }
    if (catalog != checked) {
      if (!lookups.stream().allMatch(new CatalogTables(engine, catalog)::agreesWith)) {
        return false;
      }
      checked = catalog;
    }
    return true;
  }

  /** The length of a value that is only compared makes no difference. */
  private static boolean fits(Argument given, Argument bound, boolean inlined) {
    if (inlined) {
      return given.type().equals(bound.type()) && Objects.deepEquals(given.value(), bound.value());
    }
    return given.type().equals(bound.type())
        || given.type().withLength(bound.type().length()).equals(bound.type());
  }
}
