package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A session's own connection to MySQL, for what the binlog does not carry: zone rules, routines and
 * statistics. It is opened when first needed, and runs only statements that the driver wrote.
 */
public final class ServerLine {
  /** How long a link that is just starting may take. */
  private static final Wait STARTING = new Wait(5_000, () -> false);

  /** Reads something from MySQL. */
  public interface Question<T> {
    T ask(Connection connection) throws SQLException;
  }

  private final SessionSources sources;
  private volatile @Nullable Connection connection;

  ServerLine(SessionSources sources) {
    this.sources = sources;
  }

  /** The line of the session that runs a statement. */
  public static ServerLine of(SessionContext session) {
    return ((Context) session).variables().server();
  }

  /** Whether every name in the mirror stands for the same thing on the URL's server. */
  public boolean sharesNames() {
    Declarations declared = sources.shared().mounts().declarations();
    return sources.url() != null && declared.sources().isEmpty() && declared.tables().isEmpty();
  }

  /** The answer; null if MySQL is lost or paused. MySQL's own errors are thrown. */
  public synchronized <T> @Nullable T ask(Question<T> question) {
    boolean reused = connection != null;
    Connection open = open();
    try {
      return open == null ? null : question.ask(open);
    } catch (SQLException e) {
      String state = Objects.toString(e.getSQLState(), "HY000");
      if (!state.startsWith("08")) {
        throw new SqlError(e.getErrorCode(), state, String.valueOf(e.getMessage()));
      }
      close();
      // An idle connection may just have timed out.
      return reused ? ask(question) : null;
    }
  }

  /** As {@link #ask}, for an answer that has no substitute. */
  public <T> T require(String subject, Question<T> question) {
    T answer = ask(question);
    if (answer == null) {
      throw unreachable(subject);
    }
    return answer;
  }

  static SqlError unreachable(String subject) {
    return new SqlError(
        1158,
        "HY000",
        "Only MySQL knows %s, and it is lost or paused. Try again once mz_internal.mz_source_statuses shows it running."
            .formatted(subject));
  }

  private @Nullable Connection open() {
    Source source = sources.url();
    if (source == null || !isLinked(source.status().last().state())) {
      return null;
    }
    try {
      if (connection == null) {
        connection = source.upstream(STARTING).connect();
      }
      return connection;
    } catch (SQLException lost) {
      return null;
    }
  }

  private static boolean isLinked(SourceState state) {
    return state == SourceState.RUNNING || state == SourceState.STARTING;
  }

  /** Ends the connection, from any thread. A later question opens another. */
  void close() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      LoggerFactory.getLogger(ServerLine.class).debug("Cannot close a connection to MySQL", e);
    }
  }
}
