package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies that are slowed down, so that writes and DDL land in the middle of them. */
class CopyTest {
  private static final int ROWS = 2000;
  private static final String SLOWLY = "rateLimiterRowCountPerSecond=" + 3 * ROWS;

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path folder;

  @Test
  void cascadesThroughSeveralLevelsLeaveNoOrphans() throws Exception {
    String cascade = "FOREIGN KEY (up) REFERENCES %s (id) ON DELETE CASCADE ON UPDATE CASCADE";
    db.run(
        "CREATE TABLE a (id INT PRIMARY KEY)",
        "CREATE TABLE b (id INT PRIMARY KEY, up INT, " + cascade.formatted("a") + ")",
        "CREATE TABLE c (id INT PRIMARY KEY, up INT, " + cascade.formatted("b") + ")",
        "INSERT INTO a " + Numbers.select(ROWS / 2, "n"),
        "INSERT INTO b " + Numbers.select(ROWS, "n, n DIV 2"),
        "INSERT INTO c " + Numbers.select(ROWS / 10, "n, n * 10"));
    Mirror mirror =
        copyUnder(
            (mysql, random) -> {
              int id = random.nextInt(ROWS / 2);
              mysql.run(
                  random.nextInt(20) == 0
                      ? "DELETE FROM a WHERE id = " + id
                      : "UPDATE a SET id = -1 - id WHERE id IN (%d, %d)".formatted(id, -1 - id));
            },
            "SELECT (SELECT COUNT(*) FROM b WHERE up NOT IN (SELECT id FROM a))"
                + " + (SELECT COUNT(*) FROM c WHERE up NOT IN (SELECT id FROM b))");
    mirror.assertSameRows(db.mysql(), "SELECT id FROM b WHERE up < 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"InnoDB", "MyISAM"})
  void tableWithoutAKeyGetsEachChangeOnce(String engine) throws Exception {
    db.run(
        "CREATE TABLE t (v INT) ENGINE = " + engine,
        "INSERT INTO t " + Numbers.select(ROWS, "n % 2 * 2 - 1"));
    copyUnder(
        (mysql, random) ->
            mysql.run(
                random.nextBoolean()
                    ? "INSERT INTO t VALUES (1), (-1), (0)"
                    : "DELETE FROM t WHERE v = 0 LIMIT 1"),
        "SELECT SUM(v) FROM t");
  }

  @Test
  void minimalImagesAndPartialJsonFindTheirRows() throws Exception {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT, j JSON, KEY (n))",
        "INSERT INTO t " + Numbers.select(ROWS, "n, 0, JSON_OBJECT('n', 0, 'a', REPEAT('x', 99))"));
    copyUnder(
        (mysql, random) ->
            mysql.run(
                "SET binlog_row_image = MINIMAL, binlog_row_value_options = 'PARTIAL_JSON'",
                "UPDATE t SET n = n + 1, j = JSON_SET(j, '$.n', n) WHERE id = "
                    + random.nextInt(ROWS)),
        "SELECT COUNT(*) FROM t WHERE n <> JSON_EXTRACT(j, '$.n')");
  }

  @Test
  void keysThatMoveBetweenRangesAreNeitherLostNorDoubled() throws Exception {
    db.run(
        "CREATE TABLE t (k VARCHAR(40), n INT, PRIMARY KEY (k DESC, n), UNIQUE (n))",
        "INSERT INTO t " + Numbers.select(ROWS, "CRC32(n), n"));
    copyUnder(
        (mysql, random) ->
            mysql.run(
                "UPDATE t SET k = '%d' WHERE n = %d"
                    .formatted(random.nextLong(), random.nextInt(ROWS))),
        "SELECT COUNT(*) - " + ROWS + " FROM t");
  }

  @Test
  void ddlInTheMiddleRestartsTheCopy() throws Exception {
    Mirror mirror = halfCopied();
    db.run(
        "ALTER TABLE t RENAME COLUMN a TO b, RENAME COLUMN b TO a, ADD c INT DEFAULT 3 FIRST",
        "UPDATE t SET a = 7 WHERE id < 5",
        "RENAME TABLE t TO u");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  void copyResumesAfterItsLastRange() throws Exception {
    Mirror first = halfCopied();
    long copied = rowsCopied(first);
    first.close();
    db.run("DELETE FROM t WHERE id IN (0, " + (ROWS - 1) + ")");
    Mirror second = db.openMirror("dataDir=" + folder, SLOWLY);
    assertThat(rowsCopied(second)).isGreaterThanOrEqualTo(copied);
    second.assertSameTables(db.mysql());
    // A new copy would have read neither of the deleted rows.
    assertThat(rowsCopied(second)).isEqualTo(ROWS - 1);
  }

  @Test
  void manySmallTablesArrive() throws Exception {
    for (int i = 0; i < 60; i++) {
      db.run(
          "CREATE TABLE t%d (id INT %s) SELECT %d AS id".formatted(i, i % 3 == 0 ? "" : "KEY", i));
    }
    db.assertSameTables();
  }

  private Mirror halfCopied() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT)",
        "INSERT INTO t " + Numbers.select(ROWS, "n, 1, 2"));
    Mirror mirror = db.openMirror("dataDir=" + folder, "rateLimiterRowCountPerSecond=" + ROWS);
    Await.until("some rows to be copied", () -> rowsCopied(mirror) >= ROWS / 5);
    return mirror;
  }

  private static long rowsCopied(Mirror mirror) throws SQLException {
    return mirror.number("SELECT rows_copied FROM mz_internal.mz_table_statuses");
  }

  /** Copies under a load, during which the query must always give zero. */
  private Mirror copyUnder(Writers.Step step, String invariant) throws Exception {
    Mirror mirror;
    try (Writers writers = new Writers(db, 2, 1, step)) {
      writers.awaitMoreSteps(5);
      mirror = db.openMirror(SLOWLY);
      for (int read = 0; read < 10; read++) {
        assertThat(mirror.number(invariant)).isZero();
        writers.awaitMoreSteps(1);
      }
    }
    mirror.assertSameTables(db.mysql());
    assertThat(Reloads.of(mirror)).isEmpty();
    return mirror;
  }
}
