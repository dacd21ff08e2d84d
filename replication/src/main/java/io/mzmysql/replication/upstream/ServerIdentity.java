package io.mzmysql.replication.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Tells servers apart: by {@code server_uuid}, or for MariaDB, which has none, by one made up. */
public final class ServerIdentity {
  private static final List<String> MARIADB_PARTS =
      List.of("server_id", "hostname", "port", "datadir");

  private ServerIdentity() {}

  public static String read(Connection connection) throws SQLException {
    return Connector.versionOf(connection).isMariaDb()
        ? madeOf(
            Queries.row(
                connection,
                "SELECT @@global." + String.join(", @@global.", MARIADB_PARTS) + " LIMIT 1"))
        : Queries.value(connection, "SELECT @@server_uuid LIMIT 1");
  }

  /** The same from the global variables. */
  static String of(Map<String, String> variables) {
    String own = variables.get("server_uuid");
    return own != null
        ? own
        : madeOf(MARIADB_PARTS.stream().map(name -> variables.getOrDefault(name, "")).toList());
  }

  private static String madeOf(List<String> parts) {
    return UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8)).toString();
  }
}
