package io.mzmysql.jdbc.connection;

import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.replication.schema.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The SQL behind the typed methods that give a result. */
final class HistorySql {
  private HistorySql() {}

  static String asOf(String query, PointInTime point) {
    // The line break ends a comment that may close the query.
    return query.stripTrailing().replaceFirst(";$", "") + "\n" + asOf(point);
  }

  static String subscribe(String database, String table, SubscribeOptions options) {
    PointInTime first = options.asOf();
    return "SUBSCRIBE TO %s WITH (SNAPSHOT = %b, PROGRESS = %b) %s %s"
        .formatted(
            new TableName(database, table).sql(),
            options.snapshot(),
            options.progress(),
            first == null ? "" : asOf(first),
            options.upTo() == null ? "" : "UP TO " + options.upTo());
  }

  private static String asOf(PointInTime point) {
    return point instanceof PointInTime.Time time
        ? "AS OF '" + time.instant() + "'"
        : "AS OF " + ((PointInTime.Version) point).number();
  }

  /** Runs a query on a statement that closes with its result. */
  static ResultSet run(Connection connection, String sql) throws SQLException {
    Statement statement = connection.createStatement();
    try {
      statement.closeOnCompletion();
      return statement.executeQuery(sql);
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }
}
