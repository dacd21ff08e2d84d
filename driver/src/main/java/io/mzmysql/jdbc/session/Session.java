package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.SystemDatabases;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.mount.Composition;
import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.result.TypeMapping;
import io.mzmysql.jdbc.url.MzUrl;
import io.mzmysql.jdbc.url.OptionValues;
import io.mzmysql.jdbc.url.Options;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.ArgumentTypes;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.QueryEngine;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection's use of a mirror. */
public final class Session {
  /** Frameworks set these around every transaction, and they change no query's meaning. */
  private static final Set<String> TRANSACTION_VARIABLES =
      Set.of("autocommit", "transaction_isolation", "transaction_read_only");

  private final SessionSources sources;
  private final Declaring declaring;
  private final States states;
  private final MzUrl url;
  private final OptionValues options;
  private final QueryEngine engine;
  private final ServerFacts facts;
  private final int serverVersion;
  private final Variables variables;
  private final Transaction transaction = new Transaction();
  private final Diagnostics diagnostics = new Diagnostics();
  private final Map<String, Literal> userVariables = new HashMap<>();
  private final Map<String, String> namedStatements = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final StatementDefaults defaults;
  private final @Nullable Charset resultsEncoding;
  private TypeMapping mapping;
  private Context context;
  private ArgumentTypes argumentTypes;
  private long maxExecutionMillis;
  private long selectLimit;

  /** Takes over the sources, which are closed with this session. */
  public Session(SessionSources sources, MzUrl url, OptionValues options) throws SQLException {
    this.sources = sources;
    this.url = url;
    this.options = options;
    Source source = sources.url();
    facts = source != null ? source.facts() : DefaultServer.facts(sources.options().user());
    engine = Engines.of(sources, facts);
    states = new States(sources, transaction);
    declaring = new Declaring(sources, transaction);
    serverVersion = facts.versionNumber();
    defaults =
        new StatementDefaults(
            Math.max(0, options.get(Options.MAX_ROWS)),
            options.get(Options.ESCAPE_PROCESSING),
            options.get(Options.MULTI_QUERIES));
    variables = new Variables(facts, sources, computedVariables(), this::settingsChanged);
    resultsEncoding = options.get(Options.RESULTS_ENCODING).orElse(null);
    selectLimit = variables.selectLimit();
    String database = url.hasSource() ? url.database() : Declarations.HOME;
    context = contextIn(database == null ? null : nameCase().fold(database));
    argumentTypes = new ArgumentTypes(context.settings().collation());
    mapping = TypeMapping.of(options, variables.zoneId());
  }

  private Context contextIn(@Nullable String database) {
    return new Context(
        variables,
        variables.settings(),
        variables.zone(),
        resultsEncoding,
        database,
        userVariables);
  }

  /** What the URL says of new statements. */
  public record StatementDefaults(long maxRows, boolean escapes, boolean multiQueries) {}

  private Map<String, Supplier<String>> computedVariables() {
    return Map.of(
        "gtid_executed",
        this::gtidExecuted,
        "warning_count",
        () -> Integer.toString(diagnostics.conditions().size()),
        "error_count",
        () -> diagnostics.hasError() ? "1" : "0",
        "character_set_database",
        () -> databaseCollation().characterSet().sqlName(),
        "collation_database",
        () -> databaseCollation().name());
  }

  private String gtidExecuted() {
    return sources.latest().states().stream()
        .map(state -> state.position() == null ? "" : state.position().gtidText())
        .filter(set -> !set.isEmpty())
        .distinct()
        .collect(Collectors.joining(",\n"));
  }

  private Collation databaseCollation() {
    String name = database();
    DatabaseDefinition definition =
        name == null ? null : sources.latest().state().catalog().database(name);
    return definition != null
        ? definition.collation()
        : VariableRules.collation(facts.variable("collation_server"));
  }

  private void settingsChanged(Set<String> names) {
    boolean autoCommit = variables.value("autocommit").equals("ON");
    try {
      if (autoCommit && !transaction.autoCommit()) {
        declaring.commitIfStaged(new Request(List.of()));
      }
    } catch (SQLException e) {
      throw new SqlError(
          e.getErrorCode(),
          Objects.toString(e.getSQLState(), "HY000"),
          String.valueOf(e.getMessage()));
    } finally {
      transaction.configure(
          autoCommit, Isolation.named(variables.value("transaction_isolation")).orElseThrow());
    }
    if (!TRANSACTION_VARIABLES.containsAll(names)) {
      maxExecutionMillis = Long.parseLong(variables.value("max_execution_time"));
      selectLimit = variables.selectLimit();
      adopt(database());
    }
  }

  /** Keeps the context if nothing in it changes, so that prepared statements stay as they are. */
  private void adopt(@Nullable String database) {
    var changed = contextIn(database);

    if (!changed.equals(context)) {
      context = changed;
      argumentTypes = new ArgumentTypes(changed.settings().collation());
    }
  }

  /** Fixes what {@code connectionTimeZone=SERVER} means, once the URL's settings are made. */
  public void fixTypeMapping() throws SQLException {
    mapping = TypeMapping.of(options, variables.zoneId());
  }

  public SessionSources sources() {
    return sources;
  }

  public Declaring declaring() {
    return declaring;
  }

  /** The source that keeps a table, once that is described. */
  public Located locate(TableName name, Request request) throws SQLException {
    Composition described = states.described(request);
    MirroredTable table = described.state().catalog().require(name);
    DeclaredTable declared = described.mounts().declarations().tables().get(name);
    return new Located(
        sources.handle(described.mounts(), described.mountOf(name)),
        described.upstreamOf(name),
        table,
        declared == null ? null : declared.pin());
  }

  public ServerFacts facts() {
    return facts;
  }

  public MzUrl url() {
    return url;
  }

  public OptionValues options() {
    return options;
  }

  public StatementDefaults defaults() {
    return defaults;
  }

  public TypeMapping mapping() {
    return mapping;
  }

  /** The same instance until a setting changes by which statements are read or run. */
  public SessionContext context() {
    return context;
  }

  public Variables variables() {
    return variables;
  }

  /** {@code sql_select_limit}; 0 for none. */
  public long selectLimit() {
    return selectLimit;
  }

  /** The text of the statements that PREPARE has named. The map is mutable. */
  public Map<String, String> namedStatements() {
    return namedStatements;
  }

  public Transaction transaction() {
    return transaction;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public @Nullable String database() {
    return context.database();
  }

  public NameCase nameCase() {
    return NameCase.of(facts.lowerCaseTableNames());
  }

  /** A table's full name; a null database stands for the current one. */
  public TableName tableName(@Nullable String database, String table) {
    String owner = database != null ? database : database();
    if (owner == null) {
      throw new SqlError(1046, "3D000", "No database selected");
    }
    return nameCase().table(owner, table);
  }

  public void use(String name, Request request) throws SQLException {
    String database = nameCase().fold(name);
    if (SystemDatabases.includes(name)) {
      adopt(name.toLowerCase(Locale.ROOT));
    } else if (sources.latest().state().catalog().database(database) != null
        || describedState(request).catalog().database(database) != null) {
      adopt(database);
    } else {
      throw new SqlError(
          1049,
          "42000",
          "Unknown database '%s'. If MySQL has it, add it to the option databases."
              .formatted(name));
    }
  }

  public void setUserVariable(String name, Argument value) {
    userVariables.put(name.toLowerCase(Locale.ROOT), Literal.of(value.value(), value.type()));
  }

  public Tokens tokens(String sql) {
    return new Tokens(sql, context.settings().sqlMode(), serverVersion);
  }

  /** Types a {@code Long}, {@code BigDecimal}, {@code Double}, {@code String} or {@code byte[]}. */
  public Argument argument(@Nullable Object literal) {
    return argumentTypes.of(literal);
  }

  /** Starts a statement. */
  public Request begin(List<Argument> arguments, long maxRows, int timeoutSeconds) {
    long asked = 1000L * timeoutSeconds;
    long timeout =
        asked == 0 || maxExecutionMillis == 0
            ? asked + maxExecutionMillis
            : Math.min(asked, maxExecutionMillis);
    var request = new Request(arguments, maxRows, timeout);
    diagnostics.begin(request);
    variables.foundRows.begin();
    return request;
  }

  public PreparedQuery prepare(String sql) throws SQLException {
    return prepare(sql, tokens(sql));
  }

  /** As {@link #prepare(String)}, for a caller that has the text's tokens already. */
  public PreparedQuery prepare(String sql, Tokens tokens) throws SQLException {
    try {
      return engine.prepare(sql, tokens);
    } catch (RuntimeException e) {
      throw JdbcErrors.checked(e);
    }
  }

  /** Starts a query, after any wait for its tables. */
  public Rows execute(PreparedQuery query, List<Argument> arguments, long maxRows, Request request)
      throws SQLException {
    return states
        .forTablesOf(query, states.latest(query, context, request), context, request)
        .execute(query, context, arguments, maxRows, request);
  }

  /** A state in which every table's definition is known, after any wait: for metadata. */
  public MirrorState describedState(Request request) throws SQLException {
    return states.described(request).state();
  }

  /** START TRANSACTION WITH CONSISTENT SNAPSHOT. */
  public void snapshot(Request request) throws SQLException {
    states.snapshot(request);
  }

  /** Whether statements can still succeed, now or once MySQL is back. */
  public boolean isUsable() {
    Source source = sources.url();
    return source == null || source.status().last().state() != SourceState.FAILED;
  }

  public void close() {
    transaction.end();
    sources.close();
  }
}
