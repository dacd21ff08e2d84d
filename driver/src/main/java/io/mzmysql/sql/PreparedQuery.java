package io.mzmysql.sql;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.exec.Plans;
import io.mzmysql.sql.exec.Snapshot;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.parse.Parser;
import io.mzmysql.sql.tree.Query;
import io.mzmysql.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed query, which any number of sessions may run at once. It binds itself again whenever a
 * table's definition, the session's settings or the types of the arguments call for that. Its
 * methods throw {@code SqlError}.
 */
public final class PreparedQuery {
  private static final int KEPT_BINDINGS = 4;
  private static final List<ResultColumn> EXPLAIN_COLUMNS =
      List.of(
          new ResultColumn(
              "EXPLAIN",
              MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_0900_AI_CI),
              false));

  private record Needs(
      Catalog catalog, @Nullable String database, Set<TableName> tables, boolean wholeCatalog) {}

  final Parser.Statement statement;
  private final QueryEngine engine;
  private volatile @Nullable Needs needs;

  /** The latest first. A binding that a race loses is simply made again. */
  private volatile List<BoundQuery> bindings = List.of();

  PreparedQuery(QueryEngine engine, Parser.Statement statement) {
    this.engine = engine;
    this.statement = statement;
  }

  public int parameterCount() {
    return statement.parameterCount();
  }

  /** The earlier state that it asks for; null for the present. */
  public Parser.@Nullable AsOf asOf() {
    return statement.asOf();
  }

  /** The tables and views to wait for, whether or not the state has them yet. */
  public Set<TableName> tables(MirrorState state, SessionContext session) {
    return needs(state.catalog(), session.database()).tables;
  }

  /** Whether it reads a system table that describes the catalog, such as information_schema's. */
  public boolean describesCatalog(MirrorState state, SessionContext session) {
    return needs(state.catalog(), session.database()).wholeCatalog;
  }

  /** The columns that a run on this state would give. */
  public List<ResultColumn> columns(
      MirrorState state, SessionContext session, List<Argument> arguments) {
    List<ResultColumn> columns = bind(state.catalog(), session, arguments).query.columns();
    return statement.explain() ? EXPLAIN_COLUMNS : columns;
  }

  /**
   * Runs the query. The snapshot must stay pinned until the result is closed. Only a query with an
   * {@link #asOf} may be given an earlier state, since the plans of others use indexes.
   *
   * @param maxRows the most rows to give; 0 is no limit
   * @param cancelled asked now and then while rows are read
   */
  public QueryResult execute(
      Snapshot data,
      SessionContext session,
      List<Argument> arguments,
      long maxRows,
      BooleanSupplier cancelled) {
    Plans plans = bind(data.state().catalog(), session, arguments).plans;
    List<@Nullable Object> values = new ArrayList<>(arguments.size());
    arguments.forEach(argument -> values.add(argument.value()));
    var execution = new Execution(values, session, cancelled);
    if (statement.explain()) {
      Literal text = Literal.of(plans.explain(data, execution), EXPLAIN_COLUMNS.get(0).type());
      plans = new Plans(new Query(Join.ONE_ROW, List.of(text), EXPLAIN_COLUMNS, 0), 0);
    }
    return plans.execute(data, execution, maxRows, cancelled);
  }

  private Needs needs(Catalog catalog, @Nullable String database) {
    Needs known = needs;
    if (known == null || known.catalog != catalog || !Objects.equals(known.database, database)) {
      var tables = new CatalogTables(engine, catalog);
      known =
          new Needs(
              catalog,
              database,
              tables.readBy(statement, database),
              tables.foundCatalogDescription());
      needs = known;
    }
    return known;
  }

  private BoundQuery bind(Catalog catalog, SessionContext session, List<Argument> arguments) {
    List<BoundQuery> known = bindings;
    for (BoundQuery bound : known) {
      if (bound.serves(catalog, session, arguments)) {
        return bound;
      }
    }
    BoundQuery bound;
    try {
      bound = new BoundQuery(engine, statement.query(), catalog, session, arguments);
    } catch (StackOverflowError e) {
      throw Parser.stackOverrun();
    }
    if (bound.reusable) {
      bindings = Stream.concat(Stream.of(bound), known.stream()).limit(KEPT_BINDINGS).toList();
    }
    return bound;
  }
}
