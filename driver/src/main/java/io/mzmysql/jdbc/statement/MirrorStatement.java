package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.command.Command;
import io.mzmysql.jdbc.command.Script;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.result.MirrorResultSet;
import io.mzmysql.jdbc.result.ResultShape;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.ReservedWords;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.ResultColumn;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs statements and hands out their results. Only {@link #cancel} is for other threads. */
public class MirrorStatement extends ExecuteVariants {
  /** One entry of a batch. */
  interface Update {
    void run() throws SQLException;
  }

  private final StatementOwner owner;
  private final Session session;

  /** The outcome of each statement of the last execution; null stands for an update count of 0. */
  private final List<@Nullable MirrorResultSet> results = new ArrayList<>(1);

  private final List<Update> batch = new ArrayList<>(0);
  private Statement front = this;
  private int current;
  private volatile @Nullable Request request;
  private @Nullable SQLWarning warnings;
  private @Nullable ResultShape shape;
  private volatile boolean closed;

  public MirrorStatement(StatementOwner owner, int resultSetType) {
    super(
        resultSetType, owner.session().defaults().maxRows(), owner.session().defaults().escapes());
    this.owner = owner;
    this.session = owner.session();
  }

  /** Makes its results lead back to the statement that the application holds. */
  public final void standBehind(Statement held) {
    front = held;
  }

  final Session session() {
    return session;
  }

  /** Runs a script, and tells whether its first statement has rows. */
  final boolean run(Script script, List<Argument> arguments) throws SQLException {
    requireOpen();
    releaseResults();
    warnings = null;
    List<Script.Step> steps = script.steps();
    for (int i = 0; i < steps.size(); i++) {
      Script.Step step = steps.get(i);
      int first = step.firstParameter();
      results.add(
          run(
              step.command(),
              steps.size() == 1
                  ? arguments
                  : arguments.subList(first, first + step.parameterCount())));
    }
    if (closed) {
      // Another thread closed the statement before there was a result to close with it.
      releaseResults();
      requireOpen();
    }
    return results.get(0) != null;
  }

  private @Nullable MirrorResultSet run(Command command, List<Argument> arguments)
      throws SQLException {
    Request running = session.begin(arguments, getLargeMaxRows(), getQueryTimeout());
    request = running;
    Rows rows = null;
    try {
      rows = command.run(session, running);
      running.pause();
      return rows == null
          ? null
          : new MirrorResultSet(front, getResultSetType(), shapeOf(rows.columns()), rows);
    } catch (SQLException | RuntimeException e) {
      if (rows != null) {
        rows.close();
      }
      throw running.fail(e);
    } finally {
      if (running.warnings() != null) {
        warnings = running.warnings();
      }
    }
  }

  /** A cached plan gives the same list each time, so the labels are indexed only once. */
  @SuppressWarnings("ReferenceEquality") // Comparing the columns would cost more than it saves.
  final ResultShape shapeOf(List<ResultColumn> columns) {
    if (shape == null || shape.columns() != columns) {
      shape = new ResultShape(columns, session.mapping(), this instanceof PreparedStatement);
    }
    return shape;
  }

  private void releaseResults() {
    for (int i = 0; i < results.size(); i++) {
      release(i);
    }
    results.clear();
    current = 0;
  }

  private void release(int index) {
    MirrorResultSet result = results.get(index);
    if (result != null) {
      result.release();
    }
  }

  /** Runs a script for the rows of its first statement; none if it has none, as a CALL may not. */
  final ResultSet query(Script script, List<Argument> arguments) throws SQLException {
    if (script.steps().size() == 1 && !script.steps().get(0).command().mayHaveRows()) {
      throw JdbcErrors.illegal(
          "executeQuery cannot issue statements that do not produce result sets.");
    }
    run(script, arguments);
    ResultSet rows = getResultSet();
    return rows != null
        ? rows
        : MirrorResultSet.standalone(new ListRows(List.of(), List.of()), session.mapping());
  }

  final int updateCount(boolean hasRows) throws SQLException {
    if (hasRows) {
      releaseResults();
      throw new SQLException(
          "executeUpdate cannot issue statements that produce result sets.", "01S03");
    }
    return getUpdateCount();
  }

  private Script parse(@Nullable String sql) throws SQLException {
    requireOpen();
    if (sql == null || sql.isEmpty()) {
      throw JdbcErrors.illegal("Can not issue empty query.");
    }
    Script script = Script.parse(sql, processesEscapes(), session);
    if (script.parameterCount() > 0) {
      throw new SQLSyntaxErrorException(
          "You have an error in your SQL syntax: a ? needs a PreparedStatement.", "42000", 1064);
    }
    return script;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(parse(sql), List.of());
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(parse(sql), List.of());
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return updateCount(execute(sql));
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    requireOpen();
    return current < results.size() ? results.get(current) : null;
  }

  @Override
  public int getUpdateCount() throws SQLException {
    if (getResultSet() != null || current >= results.size()) {
      return -1;
    }
    Request last = request;
    return last != null && current == results.size() - 1 ? last.updateCount() : 0;
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean getMoreResults(int action) throws SQLException {
    requireOpen();
    if (action < CLOSE_CURRENT_RESULT || action > CLOSE_ALL_RESULTS) {
      throw JdbcErrors.illegal("Illegal flag for getMoreResults.");
    }
    int passed = Math.min(current + 1, results.size());
    for (int i = action == CLOSE_ALL_RESULTS ? 0 : current;
        action != KEEP_CURRENT_RESULT && i < passed;
        i++) {
      release(i);
    }
    current = passed;
    return getResultSet() != null;
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    requireOpen();
    var key = ListRows.column("GENERATED_KEY", MySqlType.BIGINT_UNSIGNED);
    return MirrorResultSet.standalone(new ListRows(List.of(key), List.of()), session.mapping());
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addToBatch(() -> executeUpdate(sql));
  }

  final void addToBatch(Update update) throws SQLException {
    requireOpen();
    batch.add(update);
  }

  @Override
  public void clearBatch() throws SQLException {
    requireOpen();
    batch.clear();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    List<Update> updates = List.copyOf(batch);
    clearBatch();
    for (int i = 0; i < updates.size(); i++) {
      try {
        updates.get(i).run();
      } catch (SQLException e) {
        throw new BatchUpdateException(
            e.getMessage(), e.getSQLState(), e.getErrorCode(), new int[i], e);
      }
    }
    return new int[updates.size()];
  }

  /** JDBC's own version leaves a backslash as it is, which MySQL reads as an escape. */
  @Override
  public String enquoteLiteral(String text) {
    boolean escapes =
        !session.context().settings().sqlMode().has(SqlMode.Flag.NO_BACKSLASH_ESCAPES);
    return "'" + (escapes ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
  }

  @Override
  public String enquoteNCharLiteral(String text) {
    return "N" + enquoteLiteral(text);
  }

  /** JDBC's own version uses double quotes, which MySQL reads as a string. */
  @Override
  public String enquoteIdentifier(String name, boolean alwaysQuote) throws SQLException {
    return alwaysQuote
            || !isSimpleIdentifier(name)
            || ReservedWords.contains(name.toUpperCase(Locale.ROOT))
        ? Quote.name(name)
        : name;
  }

  @Override
  public void cancel() {
    Request running = request;
    if (running != null) {
      running.cancel();
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    requireOpen();
    return warnings;
  }

  @Override
  public void clearWarnings() throws SQLException {
    requireOpen();
    warnings = null;
  }

  @Override
  public Connection getConnection() throws SQLException {
    requireOpen();
    return owner;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      cancel();
      releaseResults();
      owner.forget(this);
    }
  }
}
