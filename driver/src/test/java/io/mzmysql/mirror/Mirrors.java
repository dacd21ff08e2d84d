package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.testkit.Mirror;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Short ways to the mirror's typed commands. */
final class Mirrors {
  private Mirrors() {}

  static MzConnection typed(Mirror mirror) throws SQLException {
    return mirror.connection().unwrap(MzConnection.class);
  }

  /** The version that holds all that MySQL has committed. */
  static long version(Mirror mirror) throws SQLException {
    return typed(mirror.sync()).version();
  }

  /** Waits for the next row of a result, and gives it as text. */
  static List<String> nextRow(ResultSet rows) throws SQLException {
    assertThat(rows.next()).isTrue();
    List<String> values = new ArrayList<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      values.add(rows.getString(column));
    }
    return values;
  }
}
