package io.mzmysql.jdbc.passthrough;

import io.mzmysql.jdbc.connection.MirrorConnection;
import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.system.RouteCounts;
import io.mzmysql.replication.source.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientException;
import java.sql.SQLRecoverableException;
import org.jspecify.annotations.Nullable;

/** One connection's two sides, and the state that decides which of them runs a statement. */
final class Router {
  /** Something to do on MySQL. */
  interface Work {
    @Nullable Object on(Connection mysql) throws SQLException;
  }

  private final MirrorConnection mirror;
  private final Session session;
  private final Source source;
  private final Readings readings;
  private final RouteCounts counts;
  private final SessionSync sync;
  private volatile @Nullable MysqlSide mysql;

  /** The statement that began the mirror's transaction, until MySQL has had it too. */
  private @Nullable String begin;

  /** Without autocommit: whether MySQL has had a part of the transaction. */
  private boolean joined;

  /** A routine has failed, and an error carries no report of the session. */
  private boolean unreported;

  private @Nullable String lasting;
  private boolean lastOnMysql;

  Router(MirrorConnection mirror) throws SQLException {
    this.mirror = mirror;
    session = mirror.session();
    source = session.sources().only();
    readings = source.shared(Readings.class, Readings::new);
    counts = RouteCounts.of(source);
    sync = new SessionSync(mirror);
  }

  MirrorConnection mirror() {
    return mirror;
  }

  /** Null until a statement has needed MySQL. */
  @Nullable MysqlSide opened() {
    return mysql;
  }

  /** The connection to MySQL, for calls that run no statement. */
  Connection mysql() throws SQLException {
    return side().connection();
  }

  private MysqlSide side() throws SQLException {
    MysqlSide side = mysql;
    if (side == null) {
      int networkTimeout = mirror.getNetworkTimeout();
      side = MysqlSide.open(session);
      mysql = side;
      if (mirror.isClosed()) {
        side.connection().close();
      } else if (networkTimeout > 0) {
        side.connection().setNetworkTimeout(Runnable::run, networkTimeout);
      }
    }
    return side;
  }

  /** Reads a statement, and refuses one that needs both sides. */
  Reading read(String sql) throws SQLException {
    requireNoDeclarations();
    Reading reading = readings.of(sql, session, source.settings().name());
    String own = reading.ownSyntax();
    if (own == null && !reading.underscored().isEmpty()) {
      own = new HiddenColumns(source, this).namedBy(reading);
    }
    if (own == null) {
      return reading;
    }
    if (reading.route().needsMysql() && reading.route() != Route.DESCRIPTION) {
      String message =
          "Only the mirror understands %s, but the statement needs MySQL: %s. Split it in two."
              .formatted(own, reading.reason());
      throw reading.route().joinsTransaction()
          ? new SQLNonTransientException(message, "25006", 1792)
          : new SQLFeatureNotSupportedException(message, "0A000", 1235);
    }
    return reading.routed(Route.MIRROR, "");
  }

  /** Another connection may have made them, and a name would then mean two tables. */
  private void requireNoDeclarations() throws SQLException {
    Declarations declared = session.sources().shared().mounts().declarations();
    if (!declared.sources().isEmpty() || !declared.tables().isEmpty()) {
      throw JdbcErrors.unsupported(
          "passthrough=true on a mirror with sources or tables declared in SQL. Drop them, or use another dataDir");
    }
  }

  /** Why the statement goes straight to MySQL; null if the mirror gets it first. */
  @Nullable String whyForward(Reading reading) throws SQLException {
    Route route = reading.route();
    if (route.needsMysql()) {
      return reading.reason();
    }
    if (route == Route.MIRROR) {
      return null;
    }
    if (route == Route.FOLLOW_UP) {
      return lastOnMysql ? "the previous statement did" : null;
    }
    String held = whyHeld();
    return held == null && route == Route.QUERY && readsLock()
        ? "a read in a SERIALIZABLE transaction locks rows"
        : held;
  }

  private boolean readsLock() throws SQLException {
    return (begin != null || !mirror.getAutoCommit())
        && mirror.getTransactionIsolation() == Connection.TRANSACTION_SERIALIZABLE;
  }

  /** Why even plain reads run on MySQL at present; null if they do not. */
  @Nullable String whyHeld() {
    MysqlSide side = mysql;
    if (side == null) {
      return null;
    }
    if (isInTransaction(side)) {
      return "its transaction runs there";
    }
    return lasting != null ? lasting : sync.difference();
  }

  private boolean isInTransaction(MysqlSide side) {
    return joined || unreported || side.report().isBusy();
  }

  /** The mirror has run a statement, or has failed it for good. */
  void ranOnMirror() {
    lastOnMysql = false;
    counts.countLocal();
  }

  /** The mirror's transaction has begun with this statement, or has ended if it is null. */
  void transactionIs(@Nullable String beginning) {
    begin = beginning;
  }

  /** Calls a setter of autocommit, read-only or isolation. */
  void setMode(Call setter) throws SQLException {
    boolean wasAutoCommit = mirror.getAutoCommit();
    if (whyHeld() != null) {
      forward(Reading.of(Route.SESSION), setter::on);
    }
    setter.on(mirror);
    sync.modeSet();
    if (mirror.getAutoCommit() && !wasAutoCommit) {
      begin = null;
      joined = false;
    }
  }

  /** Runs one of the application's statements or batches on MySQL. */
  @Nullable Object execute(Reading reading, Work work) throws SQLException {
    lastOnMysql = true;
    counts.countForwarded();
    return forward(reading, work);
  }

  /** Does work on MySQL, once, in the session and transaction that the application has set up. */
  @Nullable Object forward(Reading reading, Work work) throws SQLException {
    MysqlSide side = side();
    Route route = reading.route();
    boolean wasInTransaction = isInTransaction(side);
    Object result;
    try {
      enter(side, reading);
      result = work.on(side.connection());
    } catch (SQLException e) {
      // It may have committed something first.
      source.noteUnknownCommit();
      unreported |= route == Route.PROGRAM;
      if (e instanceof SQLRecoverableException || side.connection().isClosed()) {
        // The session's variables, locks and transaction are gone.
        side.connection().close();
        mirror.close();
      } else {
        leave(side, route, wasInTransaction);
      }
      throw e;
    }
    if (!source.reportsCommits()) {
      source.noteUnknownCommit();
    }
    unreported = false;
    joined &= route != Route.END;
    leave(side, route, wasInTransaction);
    return result;
  }

  private void enter(MysqlSide side, Reading reading) throws SQLException {
    side.requireFollowed();
    sync.toMysql(side.connection());
    String beginning = begin;
    if (beginning != null) {
      begin = null;
      side.run(beginning);
    }
    joined |= reading.route().joinsTransaction() && !mirror.getAutoCommit();
    stayIfAsked(reading);
  }

  void stayIfAsked(Reading reading) {
    if (reading.lasting() != null) {
      lasting = reading.lasting();
    }
  }

  private void leave(MysqlSide side, Route route, boolean wasInTransaction) throws SQLException {
    if (mirror.isClosed()) {
      return;
    }
    sync.fromMysql(side, route);
    joined &= !mirror.getAutoCommit();
    if (wasInTransaction
        || route.joinsTransaction()
        || route == Route.END
        || isInTransaction(side)) {
      session.transaction().end();
    }
  }
}
