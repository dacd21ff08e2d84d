package io.mzmysql.replication.upstream;

import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;

/** One MySQL server, known by its {@code server_uuid}. Safe for any thread. */
public final class Upstream implements AutoCloseable {
  private final Connector connector;
  private final Endpoint endpoint;
  private final ServerFacts facts;

  Upstream(Connector connector, Endpoint endpoint, ServerFacts facts) {
    this.connector = connector;
    this.endpoint = endpoint;
    this.facts = facts;
  }

  /** Logs in to the first of the hosts that answers. */
  public static Upstream open(UpstreamSettings settings) throws SQLException {
    Connector connector = new Connector(settings);
    try (Connector.Login login = connector.logIn()) {
      return new Upstream(connector, login.endpoint(), ServerFacts.read(login.connection()));
    }
  }

  /**
   * A new connection to this server, which the caller closes. Its session has autocommit, utf8mb4,
   * the zone UTC, an empty {@code sql_mode} and REPEATABLE READ.
   */
  public Connection connect() throws SQLException {
    Connection connection = connector.connect(endpoint);
    try {
      if (!Queries.value(connection, "SELECT @@server_uuid").equals(facts.serverUuid())) {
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

  public Endpoint endpoint() {
    return endpoint;
  }

  public ServerFacts facts() {
    return facts;
  }

  /** Cuts every connection that is still open, so that threads blocked on them fail at once. */
  @Override
  public void close() {
    connector.close();
  }
}
