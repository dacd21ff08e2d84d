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
import io.mzmysql.sql.expr.SqlError;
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

  /** What earlier runs have worked out. What a race loses is simply made again. */
  private static final class Known {
    volatile @Nullable Needs needs;

    /** The latest first. */
    volatile List<BoundQuery> bindings = List.of();
  }

  final Parser.Statement statement;
  private final QueryEngine engine;
  private final Known known;

  /** The values of its parameters, if it was written with literals in their place. */
  private final List<Object> literals;

  PreparedQuery(QueryEngine engine, Parser.Statement statement) {
    this(engine, statement, new Known(), List.of());
  }

  private PreparedQuery(
      QueryEngine engine, Parser.Statement statement, Known known, List<Object> literals) {
    this.engine = engine;
    this.statement = statement;
    this.known = known;
    this.literals = literals;
  }

  /** This query with all its parameters filled in. The two share their plans. */
  PreparedQuery with(List<Object> values) {
    return new PreparedQuery(engine, statement, known, values);
  }

  public int parameterCount() {
    return statement.parameterCount() - literals.size();
  }

  /** The user variables of its INTO clause. */
  public List<String> into() {
    return statement.explain() ? List.of() : statement.into();
  }

  /** Whether {@code sql_select_limit} applies: it has no LIMIT of its own. */
  public boolean isUnlimited() {
    return statement.query().limit() == null && !statement.explain();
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
    List<ResultColumn> columns =
        bind(state.catalog(), session, withLiterals(arguments, session)).query.columns();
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
      List<Argument> given,
      long maxRows,
      BooleanSupplier cancelled) {
    List<Argument> arguments = withLiterals(given, session);
    BoundQuery bound = bind(data.state().catalog(), session, arguments);
    Plans plans = bound.plans;
    List<@Nullable Object> values = new ArrayList<>(arguments.size());
    arguments.forEach(argument -> values.add(argument.value()));
    var execution = new Execution(values, session, cancelled);
    if (statement.explain()) {
      Literal text = Literal.of(plans.explain(data, execution), EXPLAIN_COLUMNS.get(0).type());
      plans = new Plans(new Query(Join.ONE_ROW, List.of(text), EXPLAIN_COLUMNS, 0), 0);
    } else if (!statement.assigned().isEmpty()) {
      if (maxRows != 0 || statement.countsRows()) {
        throw SqlError.unsupported(
            "assigning to a user variable (:=) under setMaxRows or SQL_CALC_FOUND_ROWS");
      }
      session.userVariables().putAll(bound.initialVariables);
    } else if (statement.countsRows()) {
      session.foundRows(count(bound.unlimited().execute(data, execution, 0, cancelled)));
    }
    return plans.execute(data, execution, maxRows, cancelled);
  }

  private static long count(Plans.Rows rows) {
    try (rows) {
      long count = 0;
      while (rows.next()) {
        count++;
      }
      return count;
    }
  }

  private List<Argument> withLiterals(List<Argument> arguments, SessionContext session) {
    if (literals.isEmpty()) {
      return arguments;
    }
    return literals.stream().map(new ArgumentTypes(session.settings().collation())::of).toList();
  }

  private Needs needs(Catalog catalog, @Nullable String database) {
    Needs needs = known.needs;
    if (needs == null || needs.catalog != catalog || !Objects.equals(needs.database, database)) {
      var tables = new CatalogTables(engine, catalog);
      needs =
          new Needs(
              catalog,
              database,
              tables.readBy(statement, database),
              tables.foundCatalogDescription());
      known.needs = needs;
    }
    return needs;
  }

  private BoundQuery bind(Catalog catalog, SessionContext session, List<Argument> arguments) {
    List<BoundQuery> bindings = known.bindings;
    for (BoundQuery bound : bindings) {
      if (bound.serves(catalog, session, arguments)) {
        return bound;
      }
    }
    BoundQuery bound;
    try {
      bound = new BoundQuery(engine, statement, catalog, session, arguments);
    } catch (StackOverflowError e) {
      throw Parser.stackOverrun();
    }
    if (bound.reusable) {
      known.bindings =
          Stream.concat(Stream.of(bound), bindings.stream()).limit(KEPT_BINDINGS).toList();
    }
    return bound;
  }
}
