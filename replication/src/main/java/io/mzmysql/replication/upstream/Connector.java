package io.mzmysql.replication.upstream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.NativeSession;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.conf.PropertyDefinitions;
import com.mysql.cj.jdbc.ConnectionImpl;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.protocol.ServerSession;
import com.mysql.cj.protocol.SocketFactory;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.HashMap;
import java.util.Map;

/** Makes Connector/J connections, past DriverManager, and can cut all of them at once. */
public final class Connector implements AutoCloseable {
  private static final int DEFAULT_CONNECT_TIMEOUT_MILLIS = 8_000;

  private static final String SESSION =
      """
      SET SESSION time_zone = '+00:00', sql_mode = '', autocommit = 1, \
      sql_select_limit = 18446744073709551615, sql_big_selects = 1, wait_timeout = 28800, \
      net_write_timeout = 600, sql_quote_show_create = 1, \
      """;
  private static final String MYSQL_SESSION =
      """
      transaction_isolation = 'REPEATABLE-READ', max_execution_time = 0 \
      /*!80030 , show_gipk_in_create_table_and_information_schema = 1 */\
      """;
  private static final String MARIADB_SESSION =
      """
      tx_isolation = 'REPEATABLE-READ', max_statement_time = 0, idle_transaction_timeout = 0, \
      idle_readonly_transaction_timeout = 0, query_cache_type = OFF, NAMES utf8mb4\
      """;
  private static final Map<String, String> OWN_OPTIONS =
      Map.of(
          "characterEncoding",
          "UTF-8",
          "connectionTimeZone",
          "UTC",
          "connectionAttributes",
          "program_name:mzmysql",
          "jdbcCompliantTruncation",
          "false",
          "useCompression",
          "false",
          "maxAllowedPacket",
          Integer.toString(1 << 30));

  static {
    // The drop-in jar's own copy of Connector/J must not leave a thread behind. An application's
    // copy is left as it is.
    if (ConnectionImpl.class.getName().startsWith("io.mzmysql")) {
      System.setProperty(PropertyDefinitions.SYSP_disableAbandonedConnectionCleanup, "true");
    }
  }

  /** A connection, and the host that gave it. */
  public record Login(Endpoint endpoint, Connection connection) implements AutoCloseable {
    @Override
    public void close() throws SQLException {
      connection.close();
    }
  }

  private final UpstreamSettings settings;
  private final Map<String, String> socketOptions;
  private final OpenSockets sockets = new OpenSockets();
  private volatile Secret password;

  public Connector(UpstreamSettings settings) throws SQLException {
    this.settings = settings;
    this.socketOptions = UpstreamSocketFactory.options(Tls.of(settings), sockets);
    this.password = settings.password();
  }

  void usePassword(Secret other) {
    password = other;
  }

  /** Logs in to the first of the hosts that answers. */
  public Login logIn() throws SQLException {
    SQLException first = null;
    for (Endpoint endpoint : settings.hosts()) {
      try {
        return new Login(endpoint, connect(endpoint));
      } catch (SQLException e) {
        if (UpstreamErrors.isLoginRefused(e)) {
          throw e;
        }
        if (first == null) {
          first = e;
        } else {
          first.setNextException(e);
        }
      }
    }
    throw requireNonNull(first);
  }

  Connection connect(Endpoint endpoint) throws SQLException {
    return connect(endpoint, OWN_OPTIONS, true);
  }

  /** An application's connection: our login and TLS, and otherwise as its options ask. */
  public Connection connectAsGiven(Endpoint endpoint, Map<String, String> given)
      throws SQLException {
    return connect(endpoint, given, false);
  }

  private Connection connect(Endpoint endpoint, Map<String, String> given, boolean own)
      throws SQLException {
    if (settings.connectorOptions().containsKey(UpstreamSettings.OFFLINE)) {
      throw new SQLNonTransientConnectionException(
          "With offline=true MySQL is not contacted, and only what dataDir holds can be read.",
          UpstreamErrors.LINK_FAILURE);
    }
    HostInfo host =
        new HostInfo(
            null,
            endpoint.host(),
            endpoint.port(),
            settings.user(),
            password.value(),
            options(given));
    Connection connection = null;
    try {
      connection = ConnectionImpl.getInstance(host);
      askAuroraItsVersion(connection);
      if (own) {
        ServerVersion version = versionOf(connection);
        Queries.execute(
            connection, SESSION + (version.isMariaDb() ? MARIADB_SESSION : MYSQL_SESSION));
      }
      setTimeout(connection, millis("socketTimeout", 0));
      return connection;
    } catch (SQLException e) {
      if (connection != null) {
        connection.close();
      }
      throw UpstreamErrors.ofConnect(endpoint, e);
    }
  }

  /** Its greeting does not tell which release of MySQL it is. */
  private static void askAuroraItsVersion(Connection connection) throws SQLException {
    ServerSession server = session(connection).getServerSession();
    if (server.getServerVersion().toString().contains(ServerVersion.AURORA)) {
      server.getServerVariables().put("version", Queries.value(connection, "SELECT @@version"));
    }
  }

  /** Sets how long a read on the connection may block; 0 is for ever. */
  public static void setTimeout(Connection connection, int millis) throws SQLException {
    session(connection).setSocketTimeout(millis);
  }

  /** The connection's socket, with TLS if it has any, for a command that Connector/J lacks. */
  public static Socket socketOf(Connection connection) throws SQLException, IOException {
    return session(connection).getProtocol().getSocketConnection().getMysqlSocket();
  }

  /** Closes a connection at once. Closing a TLS socket would wait for the server to answer. */
  public static void cut(Connection connection) throws SQLException {
    try (connection) {
      if (!connection.isClosed()) {
        SocketFactory factory =
            session(connection).getProtocol().getSocketConnection().getSocketFactory();
        ((UpstreamSocketFactory) factory).plainSocket().close();
      }
    } catch (IOException e) {
      throw new SQLException("Cannot close a socket to MySQL.", UpstreamErrors.LINK_FAILURE, e);
    }
  }

  private static NativeSession session(Connection connection) throws SQLException {
    return (NativeSession) connection.unwrap(JdbcConnection.class).getSession();
  }

  /** Asks the server nothing. */
  public static ServerVersion versionOf(Connection connection) throws SQLException {
    ServerSession server = session(connection).getServerSession();
    return ServerVersion.parse(
        requireNonNullElse(
            server.getServerVariable("version"), server.getServerVersion().toString()));
  }

  private Map<String, String> options(Map<String, String> given) {
    Map<String, String> options = new HashMap<>(given);
    options.putAll(settings.connectorOptions());
    // The read timeout covers the login too, so that a frozen server cannot hold it for ever.
    String loginTimeout =
        Integer.toString(millis("connectTimeout", DEFAULT_CONNECT_TIMEOUT_MILLIS));
    options.put("connectTimeout", loginTimeout);
    options.put("socketTimeout", loginTimeout);
    options.put("sslMode", settings.tls().mode().name());
    options.putAll(socketOptions);
    options.putIfAbsent("openTelemetry", "DISABLED");
    return options;
  }

  private int millis(String option, int fallback) {
    int given = Integer.parseInt(settings.connectorOptions().getOrDefault(option, "0"));
    return given > 0 ? given : fallback;
  }

  /** Cuts every open connection, and any attempt to make one. */
  @Override
  public void close() {
    sockets.close();
  }
}
