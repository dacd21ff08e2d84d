package io.mzmysql.jdbc.passthrough;

import com.mysql.cj.jdbc.JdbcConnection;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.ServerIdentity;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/** A Connector/J connection to the server that the mirror follows, which reports its commits. */
final class MysqlSide {
  private final Source source;
  private final Connection connection;
  private final String serverUuid;

  /** Connector/J holds its listeners weakly. */
  private final SessionReport report;

  private MysqlSide(Source source, Connection connection) throws SQLException {
    this.source = source;
    this.connection = connection;
    serverUuid = ServerIdentity.read(connection);
    run(SessionReport.REQUEST + (source.facts().isMariaDb() ? "" : SessionReport.AND_GTIDS));
    report = new SessionReport(source::noteCommit);
    connection
        .unwrap(JdbcConnection.class)
        .getServerSessionStateController()
        .addSessionStateChangesListener(report);
  }

  static MysqlSide open(Session session) throws SQLException {
    Source source = session.sources().only();
    Map<String, String> options = new HashMap<>(session.options().forConnectorJ());
    options.put("trackSessionState", "true");
    String database = session.url().database();
    if (database != null) {
      options.put("dbname", database);
    }
    Connection connection =
        new Connector(source.settings().upstream()).connectAsGiven(source.endpoint(), options);
    try {
      return new MysqlSide(source, connection);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  Connection connection() {
    return connection;
  }

  SessionReport report() {
    return report;
  }

  /** After a failover the mirror would not show what this connection writes. */
  void requireFollowed() throws SQLException {
    if (!isFollowed()) {
      connection.close();
      throw new SQLNonTransientConnectionException(
          "The mirror now follows another MySQL server than this connection's. Reconnect.",
          "08S01");
    }
  }

  boolean isFollowed() {
    return serverUuid.equals(source.facts().serverUuid());
  }

  void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  String variable(String name) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet value = statement.executeQuery("SELECT @@" + name + " LIMIT 1")) {
      value.next();
      return value.getString(1);
    }
  }
}
