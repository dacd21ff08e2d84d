package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A session's way to ask MySQL, for what the binlog does not carry: zone rules, routines and
 * statistics. It holds a connection only while it asks, and runs only statements that the driver
 * wrote.
 */
public final class ServerLine {
  /** How long a link that is just starting may take. */
  private static final Wait STARTING = new Wait(5_000, () -> false);

  /** A server that is frozen must not hold a statement for ever. */
  private static final int ANSWER_MILLIS = 30_000;

  /** Reads something from MySQL. */
  public interface Question<T> {
    T ask(Connection connection) throws SQLException;
  }

  private final SessionSources sources;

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
  public <T> @Nullable T ask(Question<T> question) {
    Source source = sources.url();
    if (source == null || !isLinked(source.status().last().state())) {
      return null;
    }
    SpareConnection spare = source.shared(SpareConnection.class, SpareConnection::new);
    try {
      Upstream server = source.upstream(STARTING);
      Connection idle = spare.take(server);
      // An idle connection may just have timed out.
      T answer = idle == null ? null : ask(question, idle, server, spare);
      return answer != null ? answer : ask(question, server.connect(), server, spare);
    } catch (SQLException lost) {
      return null;
    }
  }

  private static <T> @Nullable T ask(
      Question<T> question, Connection connection, Upstream server, SpareConnection spare) {
    boolean sound = false;
    try {
      Connector.setTimeout(connection, ANSWER_MILLIS);
      T answer = question.ask(connection);
      sound = true;
      return answer;
    } catch (SQLException e) {
      String state = Objects.toString(e.getSQLState(), "HY000");
      if (state.startsWith("08")) {
        return null;
      }
      throw new SqlError(e.getErrorCode(), state, String.valueOf(e.getMessage()));
    } finally {
      if (sound) {
        spare.offer(server, connection);
      } else {
        SpareConnection.discard(connection);
      }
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

  /** The error for what cannot be told without MySQL. */
  public static SqlError unreachable(String subject) {
    return new SqlError(
        1158,
        "HY000",
        "Only MySQL knows %s, and it is lost or paused. Try again once mz_internal.mz_source_statuses shows it running."
            .formatted(subject));
  }

  private static boolean isLinked(SourceState state) {
    return state == SourceState.RUNNING || state == SourceState.STARTING;
  }
}
