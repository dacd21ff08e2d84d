package io.mzmysql.dropin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.faults.Bank;
import io.mzmysql.faults.Kinds;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code kill -9} of the mirror's JVM under a write load, as often as {@code -Dkills} says. */
@Tag("slow")
@ParameterizedClass
@MethodSource(Kinds.ALL)
class KillIT {
  private static final int KILLS = Integer.getInteger("kills", 4);

  /** Enough for the copy to have several ranges. */
  private static final int MANY_ROWS = 1_500_000;

  private static final String CHECKSUM = "SELECT COUNT(*), SUM(id * n) FROM events";
  private static final String BY_INDEX =
      "SELECT COUNT(*), SUM(id) FROM events WHERE n BETWEEN 1 AND 3";

  private static MySqlServer server;

  private final Random random = new Random(9);
  @Parameter private ServerKind kind;
  @TempDir private Path folders;
  @AutoClose private Bank bank;
  @AutoClose private Session mysql;
  private int rows;
  private int generation;

  @BeforeParameterizedClassInvocation
  static void startServer(ServerKind kind) {
    server = MySqlServer.start(kind, "--innodb-buffer-pool-size=512M", "--performance-schema=ON");
  }

  @AfterParameterizedClassInvocation
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void startTheLoad() throws SQLException {
    bank = new Bank(server);
    mysql = server.connect(bank.name());
    bank.startTransfers();
  }

  @Test
  void killsAmidFlushesAndMergesLoseNothingAndCopyNothingAgain() throws IOException, SQLException {
    createEvents(50_000);
    try (Mirror first = Mirror.open(url())) {
      first.sync();
    }
    long copied = rowsReadFromMySql();
    assertThat(copied).isGreaterThanOrEqualTo(rows);

    for (int kill = 0; kill < KILLS; kill++) {
      // Buffers this small keep a flush or a merge running nearly all the time.
      try (MirrorProcess mirror = start("maxRowsInBuffer=500", "maxFlushDataTime=20")) {
        assertWholeTransactions(mirror);
        for (int step = random.nextInt(30); step >= 0; step--) {
          changeEvents();
          assertWholeTransactions(mirror);
        }
      }
    }

    assertAllRowsAreMirrored();
    if (kind != ServerKind.POLL) { // whose changes come by SELECT too
      assertThat(rowsReadFromMySql()).isEqualTo(copied);
    }
  }

  @Test
  void killsAmidTheCopyLoseNothing() throws IOException, SQLException {
    createManyEvents();
    int kills = 0;
    while (kills < KILLS) {
      try (MirrorProcess mirror = start("maxFlushDataTime=50")) {
        if (isCopyingAfter(mirror, rowsCopied(mirror) + random.nextInt(rows / 2))) {
          kills++;
        } else {
          assertEventsAreMirrored(mirror);
          generation++;
        }
      }
    }

    assertAllRowsAreMirrored();
  }

  @Test
  void unfinishedCopyResumesAtItsLastRange() throws IOException, SQLException {
    createManyEvents();
    try (MirrorProcess mirror =
        start("maxFlushDataTime=50", "rateLimiterRowCountPerSecond=200000")) {
      assertThat(isCopyingAfter(mirror, rows * 3L / 5)).isTrue();
    }
    long before = rowsReadFromMySql();

    assertAllRowsAreMirrored();
    assertThat(rowsReadFromMySql() - before).isBetween(1L, rows * 3L / 4);
  }

  private void createManyEvents() throws SQLException {
    assumeTrue(kind == ServerKind.chosen(), "it runs on the kind that -Dmysql.kind names");
    createEvents(MANY_ROWS);
  }

  private void createEvents(int count) throws SQLException {
    rows = count;
    mysql.run(
        "CREATE TABLE events (id INT PRIMARY KEY, n INT, KEY (n))",
        """
        INSERT INTO events WITH RECURSIVE d (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM d WHERE i < 999)
          SELECT id, 0 FROM (SELECT 1 + a.i * 1000000 + b.i * 1000 + c.i AS id FROM d a, d b, d c WHERE a.i < 2) ids
          WHERE id <= %d ORDER BY id"""
            .formatted(count));
  }

  private void changeEvents() throws SQLException {
    int first = random.nextInt(rows);
    mysql.run(
        "UPDATE events SET n = n + 1 WHERE id BETWEEN %d AND %d".formatted(first, first + 1000),
        "DELETE FROM events WHERE id = " + random.nextInt(rows));
  }

  /** Writes until so many rows are copied, or until the copy ends, and tells which came first. */
  private boolean isCopyingAfter(MirrorProcess mirror, long copied) throws IOException {
    Await.until(
        copied + " rows are copied",
        () -> {
          changeEvents();
          return rowsCopied(mirror) >= copied || !isCopying(mirror);
        });
    return isCopying(mirror);
  }

  private static boolean isCopying(MirrorProcess mirror) throws IOException {
    return mirror.number("SELECT SUM(status = 'copying') FROM mz_internal.mz_table_statuses") > 0;
  }

  private static long rowsCopied(MirrorProcess mirror) throws IOException {
    return mirror.number("SELECT SUM(rows_copied) FROM mz_internal.mz_table_statuses");
  }

  /** The rows that MySQL has sent to copies, which name the table with its database. */
  private long rowsReadFromMySql() throws SQLException {
    return mysql.number(
        """
        SELECT COALESCE(SUM(sum_rows_sent), 0) FROM performance_schema.events_statements_summary_by_digest
        WHERE digest_text LIKE 'SELECT %%FROM `%s` . %%'"""
            .formatted(bank.name()));
  }

  private static void assertWholeTransactions(MirrorProcess mirror) throws IOException {
    assertThat(mirror.number(Bank.TOTAL)).isEqualTo(2L * Bank.ACCOUNTS * 100);
  }

  private void assertEventsAreMirrored(MirrorProcess mirror) throws IOException, SQLException {
    mirror.sync();
    mirror.assertSameAnswer(mysql, CHECKSUM);
    mirror.assertSameAnswer(mysql, BY_INDEX);
    mirror.assertNothingWasReloaded();
    assertWholeTransactions(mirror);
  }

  /** Also shows that the thin jar's classes can take over a folder from the drop-in jar. */
  private void assertAllRowsAreMirrored() throws SQLException {
    try (Mirror mirror = server.openMirror(bank.name(), dataDir())) {
      bank.assertMirroredBy(mirror);
      mirror.assertSameRows(mysql, BY_INDEX);
      assertThat(mirror.reloadedTables()).isEmpty();
    }
  }

  private MirrorProcess start(String... options) throws IOException {
    // The number of processors decides how many ranges are unfinished at a time.
    return new MirrorProcess(url() + "&" + String.join("&", options), "-XX:ActiveProcessorCount=2");
  }

  private String url() {
    return server.mirrorUrl(bank.name(), dataDir(), "pollInterval=20ms");
  }

  private String dataDir() {
    return "dataDir=" + folders.resolve("mirror" + generation);
  }
}
