package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.SQLException;

/** Asks whether the server itself replicates from another. */
final class Replica {
  private Replica() {}

  /** A statement that needs REPLICATION CLIENT, which MariaDB calls BINLOG MONITOR. */
  static String monitorProbe(ServerFacts facts) {
    return facts.isMariaDb() ? "SHOW MASTER STATUS" : statusQuery(facts);
  }

  static boolean isConfigured(Connection connection, ServerFacts facts) throws SQLException {
    try {
      return !Queries.rows(connection, statusQuery(facts)).isEmpty();
    } catch (SQLException e) {
      if (!facts.isMariaDb() || !UpstreamErrors.lacksPrivilege(e)) {
        throw e;
      }
      // Without SLAVE MONITOR, only a replica that runs can be told.
      return !Queries.status(connection, "Slaves_running").equals("0");
    }
  }

  private static String statusQuery(ServerFacts facts) {
    if (facts.isMariaDb()) {
      return "SHOW ALL SLAVES STATUS";
    }
    return facts.versionNumber() >= 80022 ? "SHOW REPLICA STATUS" : "SHOW SLAVE STATUS";
  }
}
