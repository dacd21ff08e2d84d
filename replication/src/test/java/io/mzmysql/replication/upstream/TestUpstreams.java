package io.mzmysql.replication.upstream;

import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SslMode;
import io.mzmysql.replication.settings.TlsSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.testkit.MySqlServer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Settings for the servers of the test kit. */
public final class TestUpstreams {
  private TestUpstreams() {}

  public static Upstream asAdministrator(MySqlServer server) throws SQLException {
    return as(server, MySqlServer.USER, MySqlServer.PASSWORD);
  }

  public static Upstream as(MySqlServer server, String user, String password) throws SQLException {
    return Upstream.open(
        new UpstreamSettings(
            List.of(new Endpoint(server.host(), server.port())),
            user,
            new Secret(password),
            new TlsSettings(SslMode.REQUIRED, null, null, null),
            Map.of()));
  }
}
