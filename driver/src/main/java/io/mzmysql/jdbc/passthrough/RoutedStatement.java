package io.mzmysql.jdbc.passthrough;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A plain, prepared or callable statement, each execution of which goes to one of the sides. */
final class RoutedStatement extends Facade<Statement> {
  private static final int UNKNOWN_COLUMN = 1054;
  private static final int FAILED_TABLE = 1194;

  private final Connection owner;
  private final Router router;
  private final StatementPair sides;
  private final Parameters parameters = new Parameters();

  /** Whether it is callable or its results can be updated, which takes Connector/J. */
  private final boolean special;

  /** The text of a prepared statement. */
  private final String preparedSql;

  private final Reading prepared;

  RoutedStatement(Class<? extends Statement> type, Connection owner, Router router, Call creation)
      throws SQLException {
    super(type);
    this.owner = owner;
    this.router = router;
    special = type == CallableStatement.class || isUpdatable(creation);
    String sql = creation.first(String.class);
    preparedSql = sql == null ? "" : sql;
    prepared = sql == null ? Reading.of(special ? Route.MYSQL : Route.MIRROR) : read(sql);
    sides = new StatementPair(router, self(), creation, prepared.route().needsMysql());
  }

  private static boolean isUpdatable(Call creation) {
    int concurrency = creation.name().equals("createStatement") ? 1 : 2;
    return creation.arguments().length > concurrency
        && Integer.valueOf(ResultSet.CONCUR_UPDATABLE).equals(creation.arguments()[concurrency]);
  }

  private Reading read(String sql) throws SQLException {
    Reading reading = router.read(sql);
    return special && reading.route() != Route.MIRROR && !reading.route().needsMysql()
        ? reading.routed(Route.MYSQL, "it is callable, or its result can be updated")
        : reading;
  }

  @Override
  @Nullable Object handle(Call call) throws SQLException {
    return switch (call.name()) {
      case "execute", "executeQuery", "executeUpdate", "executeLargeUpdate" -> {
        String sql = call.first(String.class);
        yield sql == null ? execute(call, prepared, preparedSql) : execute(call, read(sql), sql);
      }
      case "addBatch" -> addBatch(call);
      case "executeBatch", "executeLargeBatch" -> executeBatch(call);
      case "clearParameters", "clearBatch", "clearWarnings", "close" -> onEach(call);
      case "getConnection" -> owner;
      case "getMetaData" -> describe(call);
      default -> other(call);
    };
  }

  private @Nullable Object onEach(Call call) throws SQLException {
    if (call.name().equals("clearParameters")) {
      parameters.clear();
    } else if (call.name().equals("close")) {
      sides.closeExplanation();
    }
    sides.onEach(call);
    return null;
  }

  private @Nullable Object other(Call call) throws SQLException {
    Class<?> family = call.method().getDeclaringClass();
    boolean sets = call.name().startsWith("set") || call.name().equals("closeOnCompletion");
    if (sets && family == Statement.class) {
      sides.configure(call);
      return null;
    }
    return sets ? setParameter(call) : adopted(call.on(sides.active()));
  }

  private @Nullable Object setParameter(Call setter) throws SQLException {
    Integer index = setter.first(Integer.class);
    if (prepared.route() == Route.MIRROR) {
      return setter.on(sides.local());
    }
    if (prepared.route().needsMysql() || index == null) {
      return setter.on(sides.remote());
    }
    if (!Parameters.isStream(setter) && mirrorTakes(setter)) {
      parameters.keep(index, setter);
    } else {
      setter.on(sides.remote());
      parameters.setOnlyOnMysql(index);
    }
    return null;
  }

  private boolean mirrorTakes(Call setter) {
    try {
      setter.on(sides.local());
      return true;
    } catch (SQLException refused) {
      return false;
    }
  }

  private @Nullable Object execute(Call call, Reading reading, String sql) throws SQLException {
    String why =
        parameters.needMysql()
            ? "only Connector/J takes its parameters"
            : router.whyForward(reading);
    if (why == null) {
      try {
        return onMirror(call, reading, sql);
      } catch (SQLException e) {
        if (!isRefusal(e, reading)) {
          router.ranOnMirror();
          throw e;
        }
        why = "the mirror refuses it (" + e.getMessage() + ")";
      }
    }
    if (reading.explain()) {
      return explain(call, "Runs on MySQL: " + why);
    }
    Statement remote = sides.activate(sides.remote());
    parameters.sendTo(remote);
    return adopted(router.execute(reading, mysql -> call.on(remote)));
  }

  private @Nullable Object onMirror(Call call, Reading reading, String sql) throws SQLException {
    Statement local = sides.activate(sides.local());
    Object result = call.on(local);
    router.ranOnMirror();
    if (reading.route() == Route.BEGIN || reading.route() == Route.END) {
      router.transactionIs(reading.route() == Route.BEGIN ? sql : null);
    }
    if (!reading.explain()) {
      return result;
    }
    ResultSet plan = local.getResultSet();
    plan.next();
    return explain(call, "Runs on the mirror:\n" + plan.getString(1));
  }

  private Object explain(Call call, String text) throws SQLException {
    if (call.name().endsWith("Update")) {
      throw JdbcErrors.illegal("executeUpdate cannot issue statements that produce result sets.");
    }
    PreparedStatement row = sides.explanation(text);
    sides.activate(row);
    return call.name().equals("execute") ? row.execute() : row.executeQuery();
  }

  /** Whether MySQL may know the syntax, table, column or function that the mirror lacks. */
  private static boolean isRefusal(SQLException e, Reading reading) {
    String state = String.valueOf(e.getSQLState());
    if (reading.route() != Route.QUERY) {
      return false;
    }
    if (e.getErrorCode() == UNKNOWN_COLUMN) {
      // It may be a hidden column, mistyped.
      return reading.underscored().isEmpty();
    }
    return state.startsWith("0A")
        || state.startsWith("42")
        || state.startsWith("54")
        || e.getErrorCode() == FAILED_TABLE;
  }

  private @Nullable Object describe(Call call) throws SQLException {
    if (router.whyForward(prepared) == null) {
      try {
        return call.on(sides.local());
      } catch (SQLException e) {
        if (!isRefusal(e, prepared)) {
          throw e;
        }
      }
    }
    return router.forward(Reading.of(Route.DESCRIPTION), mysql -> call.on(sides.remote()));
  }

  private @Nullable Object addBatch(Call call) throws SQLException {
    String sql = call.first(String.class);
    Reading reading = sql == null ? prepared : read(sql);
    if (reading.route() == Route.MIRROR) {
      throw JdbcErrors.unsupported("a batch with a statement that is not MySQL's. Run it alone");
    }
    Statement remote = sides.remote();
    router.stayIfAsked(reading);
    parameters.sendTo(remote);
    return call.on(remote);
  }

  private @Nullable Object executeBatch(Call call) throws SQLException {
    Statement remote = sides.activate(sides.remote());
    Reading batch = prepared.route().needsMysql() ? prepared : Reading.of(Route.PROGRAM);
    return router.execute(batch, mysql -> call.on(remote));
  }

  private @Nullable Object adopted(@Nullable Object value) {
    return sides.isMysqlActive() && value instanceof ResultSet result
        ? new ForwardedResult(result, self(), router).self()
        : value;
  }
}
