package io.mzmysql.replication.upstream;

import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One MySQL server, known by its {@link ServerIdentity}. Safe for any thread. */
public final class Upstream implements AutoCloseable {
  private final Connector connector;
  private final Endpoint endpoint;
  private final ServerFacts facts;
  private volatile boolean closed;

  /** The connection that read the facts, until it is handed out; that saves one login. */
  private final AtomicReference<@Nullable Connection> spare;

  private Upstream(Connector connector, Connector.Login login) throws SQLException {
    this.connector = connector;
    this.endpoint = login.endpoint();
    this.facts = ServerFacts.read(login.connection());
    this.spare = new AtomicReference<>(login.connection());
  }

  /** Logs in to the first of the hosts that answers. */
  public static Upstream open(UpstreamSettings settings) throws SQLException {
    return open(new Connector(settings));
  }

  /** The same through a connector, which the caller may close to end the attempt. */
  public static Upstream open(Connector connector) throws SQLException {
    try {
      return new Upstream(connector, connector.logIn());
    } catch (SQLException e) {
      connector.close();
      throw e;
    }
  }

  /**
   * A new connection to this server, which the caller closes. Its session has autocommit, utf8mb4,
   * the zone UTC, an empty {@code sql_mode} and REPEATABLE READ.
   */
  public Connection connect() throws SQLException {
    Connection first = spare.getAndSet(null);
    if (first != null) {
      return first;
    }
    Connection connection = connector.connect(endpoint);
    try {
      if (!ServerIdentity.read(connection).equals(facts.serverUuid())) {
        throw new SQLTransientConnectionException(
            "Another MySQL server now answers at %s. The mirror will reconnect."
                .formatted(endpoint),
            "08S01");
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** Logs later connections in with another password of the same account. */
  public void usePassword(Secret password) {
    connector.usePassword(password);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public ServerFacts facts() {
    return facts;
  }

  /** Cuts every connection that is still open, so that threads blocked on them fail at once. */
  @Override
  public void close() {
    closed = true;
    connector.close();
  }

  public boolean isClosed() {
    return closed;
  }
}
