package io.mzmysql.sources;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Mirrors with no source in the URL, and the statements that tests of them begin with. */
final class Scripts {
  private static final AtomicInteger LOGINS = new AtomicInteger();

  private Scripts() {}

  /** A URL whose declarations no other test shares. */
  static String url(String... options) {
    List<String> all = new ArrayList<>(Session.COMPARABLE);
    all.addAll(List.of("linger=0s", "user=test" + LOGINS.incrementAndGet()));
    all.addAll(List.of(options));
    return "jdbc:mzmysql:?" + String.join("&", all);
  }

  /** A mirror with the secret {@code pw} and the connection {@code c}. */
  static Mirror connected(String url, Endpoint server) throws SQLException {
    Mirror mirror = Mirror.open(url);
    mirror.run("CREATE SECRET pw AS '%s'".formatted(MySqlServer.PASSWORD), connection("c", server));
    return mirror;
  }

  static String connection(String name, Endpoint server) {
    return "CREATE CONNECTION %s TO MYSQL (HOST '%s', PORT %d, USER '%s', PASSWORD SECRET pw)"
        .formatted(name, server.host(), server.port(), MySqlServer.USER);
  }

  static String engine(String name, Endpoint server, String database) {
    return "CREATE DATABASE %s ENGINE = MaterializeMySQL('%s:%d', '%s', '%s', '%s')"
        .formatted(
            name, server.host(), server.port(), database, MySqlServer.USER, MySqlServer.PASSWORD);
  }

  static void assertFails(Session session, String sql, String... words) {
    assertThatExceptionOfType(SQLException.class)
        .as(sql)
        .isThrownBy(() -> session.run(sql))
        .withMessageContainingAll(words)
        .withMessageNotContaining(MySqlServer.PASSWORD)
        .withMessageNotContaining("The mirror failed");
  }
}
