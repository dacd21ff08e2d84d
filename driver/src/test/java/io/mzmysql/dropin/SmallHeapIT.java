package io.mzmysql.dropin;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Large data in a 256 MB heap. The sizes below are reached with {@code -Dheap.percent=100}. */
@Tag("slow")
class SmallHeapIT {
  private static final int PERCENT = Integer.getInteger("heap.percent", 20);

  @AutoClose
  private static final MySqlServer SERVER =
      MySqlServer.start("--innodb-buffer-pool-size=1G", "--innodb-redo-log-capacity=1G");

  private static final String CHECKSUM =
      "SELECT COUNT(*), SUM(CRC32(CONCAT(id, '/', k, '/', HEX(payload)))) FROM big";

  @RegisterExtension final TestDatabase db = new TestDatabase(SERVER);

  @Test
  void tableOfThreeGigabytesIsCopiedAndRead() throws IOException, SQLException {
    createTable();
    db.run("SET sql_log_bin = 0");
    insert(scaled(3_000_000), 1000);
    try (MirrorProcess mirror = startMirror()) {
      mirror.assertSameAnswer(db.mysql(), CHECKSUM);
      mirror.assertSameAnswer(db.mysql(), "SELECT id FROM big WHERE k = 77 ORDER BY id");
      mirror.assertNothingWasReloaded();
    }
  }

  @Test
  void transactionOfFiveMillionRowsIsAppliedAndItsRowsAreStreamed()
      throws IOException, SQLException {
    int rows = scaled(5_000_000);
    createTable();
    try (MirrorProcess mirror = startMirror()) {
      insert(rows, 100);
      mirror.sync();

      mirror.assertSameAnswer(db.mysql(), CHECKSUM);
      assertThat(mirror.ask("SELECT id, k, HEX(payload) FROM big"))
          .startsWith(rows + " " + rows + " ");
      assertThat(mirror.ask("SELECT id, HEX(payload) h FROM big ORDER BY h"))
          .startsWith(rows + " ");
      mirror.assertNothingWasReloaded();
    }
  }

  @Test
  void twoThousandTablesAreCopiedAndFollowed() throws IOException, SQLException {
    int tables = scaled(2000);
    for (int i = 0; i < tables; i++) {
      db.run(
          "CREATE TABLE t" + i + " (id INT PRIMARY KEY, k INT, name VARCHAR(50), KEY (k))",
          "INSERT INTO t" + i + " VALUES (1, " + i + ", 'copied')");
    }
    try (MirrorProcess mirror = startMirror()) {
      for (int i = 0; i < tables; i++) {
        db.run("INSERT INTO t" + i + " VALUES (2, " + i + ", 'streamed')");
      }
      mirror.sync();

      for (int i = 0; i < tables; i++) {
        mirror.assertSameAnswer(db.mysql(), "SELECT SUM(k), MIN(name), MAX(name) FROM t" + i);
      }
      mirror.assertNothingWasReloaded();
    }
  }

  @Test
  void readerKeepsItsStateWhileTheTableIsRewrittenManyTimes() throws IOException, SQLException {
    createTable();
    insert(100_000, 500);
    try (MirrorProcess reader = startMirror("retainHistory=1s")) {
      reader.ask("START TRANSACTION WITH CONSISTENT SNAPSHOT");
      String before = reader.ask(CHECKSUM);
      for (int round = 0; round < scaled(50); round++) {
        db.run("UPDATE big SET k = k + 1, payload = RANDOM_BYTES(500)");
        reader.sync();
        assertThat(reader.ask(CHECKSUM)).isEqualTo(before);
      }
      reader.ask("COMMIT");

      reader.assertSameAnswer(db.mysql(), CHECKSUM);
      reader.assertNothingWasReloaded();
    }
  }

  private static int scaled(int size) {
    return (int) ((long) size * PERCENT / 100);
  }

  private void createTable() throws SQLException {
    db.run("CREATE TABLE big (id INT PRIMARY KEY, k INT, payload VARBINARY(1000), KEY (k))");
  }

  /** Inserts, in one transaction, rows that do not compress. */
  private void insert(int rows, int bytes) throws SQLException {
    db.run("BEGIN");
    for (int done = 0; done < rows; done += 1000) {
      db.run(
          """
          INSERT INTO big
            WITH RECURSIVE n (i) AS (SELECT %d UNION ALL SELECT i + 1 FROM n WHERE i < %d)
            SELECT i, i MOD 1009, RANDOM_BYTES(%d) FROM n"""
              .formatted(done + 1, Math.min(rows, done + 1000), bytes));
    }
    db.run("COMMIT");
  }

  private MirrorProcess startMirror(String... options) throws IOException, SQLException {
    String url = SERVER.mirrorUrl(db.name(), options);
    MirrorProcess mirror = new MirrorProcess(url, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError");
    mirror.sync();
    return mirror;
  }
}
