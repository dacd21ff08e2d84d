package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.command.Script;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.SessionContext;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is read once, and again only if the session's settings have changed. */
public final class MirrorPreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final String sql;
  private final @Nullable Object[] literals;
  private Script script;
  private SessionContext parsedUnder;

  public MirrorPreparedStatement(StatementOwner owner, String sql, int resultSetType) {
    super(owner, resultSetType);
    this.sql = sql;
    script = Script.parse(sql, true, session());
    parsedUnder = session().context();
    literals = new Object[script.parameterCount()];
    Arrays.fill(literals, UNSET);
  }

  private Script script() {
    if (parsedUnder != session().context()) {
      script = Script.parse(sql, true, session());
      parsedUnder = session().context();
    }
    return script;
  }

  @Override
  void bind(int index, @Nullable Object literal) throws SQLException {
    requireOpen();
    ParameterShape.check(index, literals.length);
    literals[index - 1] = literal;
  }

  @Override
  public void clearParameters() throws SQLException {
    requireOpen();
    Arrays.fill(literals, UNSET);
  }

  private List<Argument> arguments() throws SQLException {
    var arguments = new Argument[literals.length];
    for (int i = 0; i < arguments.length; i++) {
      if (literals[i] == UNSET) {
        throw new SQLException("No value specified for parameter " + (i + 1), "07001");
      }
      arguments[i] = session().argument(literals[i]);
    }
    return Arrays.asList(arguments);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(script(), arguments());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(script(), arguments());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return updateCount(execute());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return executeUpdate();
  }

  @Override
  public void addBatch() throws SQLException {
    List<Argument> arguments = arguments();
    addToBatch(() -> updateCount(run(script(), arguments)));
  }

  /** The columns that the query has when every parameter is NULL. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    requireOpen();
    Script.Step first = script().steps().get(0);
    var blanks = Collections.nCopies(first.parameterCount(), new Argument(null, MySqlType.NULL));
    var request = new Request(blanks, 0, 1000L * getQueryTimeout());
    try {
      List<ResultColumn> columns = first.command().columns(session(), request);
      return columns == null ? null : shapeOf(columns);
    } catch (SQLException | RuntimeException e) {
      throw request.fail(e);
    }
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    requireOpen();
    return new ParameterShape(literals.length);
  }

  @Override
  public String toString() {
    return sql;
  }
}
