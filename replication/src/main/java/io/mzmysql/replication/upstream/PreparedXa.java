package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/** Asks MariaDB for its prepared XA transactions. It lists each until its commit is over. */
public final class PreparedXa {
  private static final Duration USUAL_LIFE = Duration.ofMillis(100);

  private PreparedXa() {}

  /** Those that are prepared now and do not end within a moment. */
  public static Set<String> lasting(Connection connection) throws SQLException {
    Set<String> prepared = list(connection);
    Patience patience = new Patience(USUAL_LIFE);
    while (!prepared.isEmpty() && patience.pause()) {
      prepared.retainAll(list(connection));
    }
    return prepared;
  }

  /**
   * As the statements XA COMMIT and XA ROLLBACK are logged.
   *
   * @param data the transaction's id, then the branch's
   */
  public static String name(long format, int transactionLength, byte[] data) {
    HexFormat hex = HexFormat.of();
    return "X'"
        + hex.formatHex(data, 0, transactionLength)
        + "',X'"
        + hex.formatHex(data, transactionLength, data.length)
        + "',"
        + format;
  }

  private static Set<String> list(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("XA RECOVER")) {
      Set<String> names = new HashSet<>();
      while (rows.next()) {
        names.add(
            name(rows.getLong("formatID"), rows.getInt("gtrid_length"), rows.getBytes("data")));
      }
      return names;
    }
  }
}
