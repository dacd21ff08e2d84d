package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class BusySnapshotTest {
  private static final int ROWS = 300;

  /** The delay keeps some transaction between the binlog and its commit nearly all the time. */
  @ParameterizedTest
  @CsvSource({
    "GTID, --binlog-group-commit-sync-delay=3000",
    "FILE_OFFSET, --binlog-group-commit-sync-delay=3000",
    "MARIADB, --sync-binlog=1"
  })
  void snapshotIsPlacedAlthoughWritesNeverPause(ServerKind kind, String delay) throws Exception {
    try (MySqlServer server = MySqlServer.start(kind, delay);
        TestDatabase db = new TestDatabase(server)) {
      db.run(
          "CREATE TABLE parent (id INT PRIMARY KEY)",
          "CREATE TABLE child (id INT PRIMARY KEY, up INT, v INT, KEY (v),"
              + " FOREIGN KEY (up) REFERENCES parent (id) ON UPDATE CASCADE)",
          "INSERT INTO parent VALUES (1)",
          "INSERT INTO child " + Numbers.select(ROWS, "n, 1, 0"));
      for (int seed = 0; seed < 4; seed++) {
        Mirror mirror;
        try (Writers writers = new Writers(db, 4, seed, BusySnapshotTest::write)) {
          writers.awaitMoreSteps(10);
          mirror = db.openMirror("rateLimiterRowCountPerSecond=" + 2 * ROWS).sync();
        }
        mirror.assertSameTables(db.mysql());
        mirror.assertSameRows(db.mysql(), "SELECT v, id FROM child WHERE v > 900");
        assertThat(Reloads.of(mirror)).isEmpty();
        mirror.close();
      }
    }
  }

  /** MariaDB counts an XA COMMIT in a snapshot's position before its rows show. */
  @Test
  void snapshotAmidXaCommitsOnMariaDbLosesNone() throws Exception {
    try (TestDatabase db = new TestDatabase(ServerKind.MARIADB)) {
      db.run("CREATE TABLE keyless (n INT)");
      Mirror mirror = db.mirror().sync();
      for (int seed = 0; seed < 10; seed++) {
        try (Writers writers = new Writers(db, 2, seed, BusySnapshotTest::writeInXa)) {
          writers.awaitMoreSteps(5);
          mirror.run("CALL mz_reload('%s.keyless')".formatted(db.name()));
          writers.awaitMoreSteps(100);
        }
        db.assertSameTables();
      }
    }
  }

  private static void writeInXa(Session session, Random random) throws SQLException {
    String xid = "'" + UUID.randomUUID() + "'";
    session.run(
        "XA START " + xid,
        "INSERT INTO keyless VALUES (" + random.nextInt() + ")",
        "XA END " + xid,
        "XA PREPARE " + xid,
        "XA COMMIT " + xid);
  }

  @Test
  void copyWithNoGtidsHasTheRowThatWasLoggedAndNotYetVisibleAtItsStart() throws Exception {
    try (MySqlServer server = MySqlServer.start(ServerKind.FILE_OFFSET);
        TestDatabase db = new TestDatabase(server)) {
      db.run("CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE keyless (n INT)");
      db.openMirror().sync().close();
      List<List<String>> before = db.mysql().rows("SHOW BINARY LOGS");
      db.run("SET GLOBAL binlog_group_commit_sync_delay = 1000000");
      Session writer = db.connect();
      writer.run("BEGIN", "INSERT INTO t VALUES (1)", "INSERT INTO keyless VALUES (1)");
      FutureTask<Void> commit =
          new FutureTask<>(
              () -> {
                writer.run("COMMIT");
                return null;
              });
      new Thread(commit).start();
      Await.until("it is logged", () -> !db.mysql().rows("SHOW BINARY LOGS").equals(before));

      Mirror mirror = db.openMirror().sync();
      commit.get();
      db.run("SET GLOBAL binlog_group_commit_sync_delay = 0");
      mirror.assertSameTables(db.mysql());
    }
  }

  private static void write(Session mysql, Random random) throws SQLException {
    int id = random.nextInt(ROWS);
    int choice = random.nextInt(30);
    if (choice == 0) {
      mysql.run("UPDATE parent SET id = id + 1");
    } else if (choice < 10) {
      mysql.run("DELETE FROM child WHERE id = " + id);
    } else {
      mysql.run("REPLACE child VALUES (%d, NULL, %d)".formatted(id, random.nextInt(1000)));
    }
  }
}
