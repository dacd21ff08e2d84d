package io.mzmysql.mirror;

import io.mzmysql.testkit.Mirror;
import java.sql.SQLException;
import java.util.List;

/** Tells which tables were copied again, and why. */
final class Reloads {
  private Reloads() {}

  static List<List<String>> of(Mirror mirror) throws SQLException {
    return mirror.rows(
        "SELECT table_name, last_reload_reason FROM mz_internal.mz_table_statuses"
            + " WHERE reloads > 0");
  }
}
