package io.mzmysql.jdbc.connection;

import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.jdbc.TableReport;
import io.mzmysql.jdbc.command.Command;
import io.mzmysql.jdbc.command.Script;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.meta.MirrorMetaData;
import io.mzmysql.jdbc.mount.Mount;
import io.mzmysql.jdbc.passthrough.RoutedConnection;
import io.mzmysql.jdbc.session.HistoryControl;
import io.mzmysql.jdbc.session.Isolation;
import io.mzmysql.jdbc.session.MirrorControl;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.statement.MirrorPreparedStatement;
import io.mzmysql.jdbc.statement.MirrorStatement;
import io.mzmysql.jdbc.statement.StatementOwner;
import io.mzmysql.jdbc.system.TableReports;
import io.mzmysql.jdbc.url.Options;
import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.status.ProgressRange;
import io.mzmysql.replication.status.SourceStatistics;
import io.mzmysql.replication.status.SourceStatus;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.verify.Differences;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection to a mirror, for one thread at a time; any thread may close or abort it. */
public final class MirrorConnection extends ConnectionHints
    implements MzConnection, StatementOwner {
  private final Session session;
  private final Set<MirrorStatement> statements = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();
  private long unnamedSavepoints;

  MirrorConnection(Session session) {
    this.session = session;
  }

  /** Connects; a login timeout of 0 leaves the limit to {@code connectTimeout}. */
  public static MzConnection open(String url, Properties properties, int loginTimeoutSeconds)
      throws SQLException {
    MirrorConnection mirror = Opening.open(url, properties, loginTimeoutSeconds);
    return mirror.session.options().get(Options.PASSTHROUGH)
        ? RoutedConnection.over(mirror)
        : mirror;
  }

  @Override
  public Session session() {
    return session;
  }

  /** Does what a statement without rows would, with the same errors. */
  void perform(Command.Effect effect) throws SQLException {
    requireOpen();
    var request = new Request(List.of());
    try {
      effect.apply(session, request);
    } catch (SQLException | RuntimeException e) {
      throw request.fail(e);
    }
    warn(request.warnings());
  }

  private void set(String variable, String value) throws SQLException {
    perform((unused, request) -> session.variables().check(variable, value).run());
  }

  @Override
  Statement statement(int resultSetType) throws SQLException {
    requireOpen();
    return tracked(new MirrorStatement(this, supported(resultSetType)));
  }

  @Override
  PreparedStatement prepared(@Nullable String sql, int resultSetType) throws SQLException {
    requireOpen();
    if (sql == null) {
      throw JdbcErrors.illegal("The SQL must not be null.");
    }
    return tracked(new MirrorPreparedStatement(this, sql, supported(resultSetType)));
  }

  /** A result never changes once it is read. */
  private static int supported(int resultSetType) {
    return resultSetType == ResultSet.TYPE_SCROLL_SENSITIVE
        ? ResultSet.TYPE_SCROLL_INSENSITIVE
        : resultSetType;
  }

  private <S extends MirrorStatement> S tracked(S statement) {
    statements.add(statement);
    return statement;
  }

  @Override
  public void forget(MirrorStatement statement) {
    statements.remove(statement);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    requireOpen();
    try {
      return Script.translate(sql, session);
    } catch (SyntaxException e) {
      throw Script.syntaxError(e, sql);
    }
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    requireOpen();
    return new MirrorMetaData(this, session);
  }

  @Override
  public String getCatalog() throws SQLException {
    requireOpen();
    String database = session.database();
    return database == null ? "" : database;
  }

  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    if (catalog == null) {
      throw JdbcErrors.illegal("Catalog can not be null");
    }
    perform((unused, request) -> session.use(catalog, request));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    requireOpen();
    return session.transaction().autoCommit();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    set("autocommit", autoCommit ? "ON" : "OFF");
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    requireOpen();
    return session.variables().value("transaction_read_only").equals("ON");
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    set("transaction_read_only", readOnly ? "ON" : "OFF");
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    requireOpen();
    return session.transaction().sessionIsolation().jdbcLevel();
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    Isolation isolation =
        Isolation.ofJdbc(level)
            .orElseThrow(() -> JdbcErrors.unsupported("the isolation level " + level));
    set("transaction_isolation", isolation.label());
  }

  @Override
  public void commit() throws SQLException {
    if (getAutoCommit()) {
      throw new SQLException("Can't call commit when autocommit=true", "25000");
    }
    perform((unused, request) -> session.declaring().commit(request));
  }

  @Override
  public void rollback() throws SQLException {

    if (getAutoCommit()) {
      throw new SQLNonTransientConnectionException(
          "Can't call rollback when autocommit=true", "08003");
    }
    session.transaction().end();
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return setSavepoint("unnamed " + ++unnamedSavepoints);
  }

  @Override
  public Savepoint setSavepoint(@Nullable String name) throws SQLException {
    if (name == null || name.isEmpty()) {
      throw JdbcErrors.illegal("Savepoint name can not be NULL or empty");
    }
    perform((unused, request) -> session.transaction().setSavepoint(name));
    return new MirrorSavepoint(name);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    perform((unused, request) -> session.transaction().rollBackTo(savepoint.getSavepointName()));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    perform(
        (unused, request) -> session.transaction().releaseSavepoint(savepoint.getSavepointName()));
  }

  @Override
  public void sync() throws SQLException {
    perform(MirrorControl::sync);
  }

  @Override
  public void waitForGtid(String gtidSet) throws SQLException {
    perform((unused, request) -> MirrorControl.waitForGtid(session, gtidSet, request));
  }

  @Override
  public void reload(String database, String table) throws SQLException {
    perform(
        (unused, request) ->
            MirrorControl.reload(session, session.tableName(database, table), request));
  }

  @Override
  public void optimize(String database, String table, boolean cleanup) throws SQLException {
    perform(
        (unused, request) ->
            MirrorControl.optimize(session, session.tableName(database, table), cleanup, request));
  }

  @Override
  public long version() throws SQLException {
    long[] version = new long[1];
    perform((unused, request) -> version[0] = HistoryControl.version(session, request));
    return version[0];
  }

  @Override
  public ResultSet queryAsOf(String query, PointInTime point) throws SQLException {
    return HistorySql.run(this, HistorySql.asOf(query, point));
  }

  @Override
  public ResultSet subscribe(String database, String table, SubscribeOptions options)
      throws SQLException {
    return HistorySql.run(this, HistorySql.subscribe(database, table, options));
  }

  @Override
  public List<Differences> verify() throws SQLException {
    List<Differences> found = new ArrayList<>();
    perform((unused, request) -> found.addAll(HistoryControl.verify(session, null, request)));
    return found;
  }

  @Override
  public Differences verify(String database, String table) throws SQLException {
    List<Differences> found = new ArrayList<>();
    perform(
        (unused, request) ->
            found.addAll(
                HistoryControl.verify(session, session.tableName(database, table), request)));
    return found.get(0);
  }

  private List<Mount> mounts() throws SQLException {
    requireOpen();
    return session.sources().shared().mounts().list();
  }

  private Source source() throws SQLException {
    requireOpen();
    return session.sources().only();
  }

  @Override
  public SourceStatus sourceStatus() throws SQLException {
    return source().status();
  }

  @Override
  public List<StatusChange> statusHistory() throws SQLException {
    return source().history();
  }

  @Override
  public SourceStatistics sourceStatistics() throws SQLException {
    return source().statistics();
  }

  @Override
  public List<TableReport> tableStatuses() throws SQLException {
    return mounts().stream().flatMap(mount -> TableReports.of(mount).stream()).toList();
  }

  @Override
  public List<ProgressRange> progress() throws SQLException {
    return source().progress();
  }

  /** A connection outlasts an outage of MySQL, so a pool has no reason to replace it then. */
  @Override
  public boolean isValid(int timeoutSeconds) throws SQLException {
    JdbcErrors.requireNotNegative(timeoutSeconds, "The timeout");
    return !isClosed() && session.isUsable();
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void abort(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw JdbcErrors.illegal("Executor can not be null");
    }
    close();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      try {
        statements.forEach(MirrorStatement::close);
      } finally {
        session.close();
      }
    }
  }
}
