package io.mzmysql.mirror;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VirtualColumnsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void columnOverATimestampFollowsTheReadersZone() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP NULL, n INT, day DATE AS (ts),"
            + " label VARCHAR(20) AS (COALESCE(CONCAT(day, '/', HOUR(ts)), 'never')),"
            + " seen DATETIME AS (FROM_UNIXTIME(n)), kept DATE AS (DATE(ts)) STORED)",
        "INSERT INTO t (id, ts, n) VALUES (1, '2020-01-01 23:00:00', 86000), (2, NULL, NULL)");
    db.mirror().sync();
    db.run(
        "SET time_zone = '+09:00'",
        "INSERT INTO t (id, ts, n) VALUES (3, '2020-01-02 01:00:00', 5)");
    for (String zone : List.of("+00:00", "+05:30")) {
      db.run("SET time_zone = '" + zone + "'");
      db.mirror().run("SET time_zone = '" + zone + "'");
      db.assertSameRows("SELECT id, day, label, seen, kept FROM t");
      db.assertSameRows("SELECT day, COUNT(*) FROM t WHERE day > '2020-01-01' GROUP BY day");
      db.assertSameRows("SELECT a.id, b.label FROM t a LEFT JOIN t b ON b.id = a.id + 1");
    }
  }
}
