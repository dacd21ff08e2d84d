package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.SQLException;

/** Asks whether the server itself replicates from another. */
final class Replica {
  private Replica() {}

  static String statusQuery(ServerFacts facts) {
    return facts.versionNumber() >= 80022 ? "SHOW REPLICA STATUS" : "SHOW SLAVE STATUS";
  }

  static boolean isConfigured(Connection connection, ServerFacts facts) throws SQLException {
    return !Queries.rows(connection, statusQuery(facts)).isEmpty();
  }
}
