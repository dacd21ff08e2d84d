package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.mirror.RandomSchema.Table;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random schemas, values, DML and DDL from several connections, with the mirror stopped and started
 * under them. {@code -Ddifferential.seed} is the first seed, and {@code -Ddifferential.seconds}
 * keeps taking further ones. A seed fixes each connection's choices, but not how they interleave.
 */
class DifferentialTest {
  private static final int ROUNDS = 3;
  private static final int STEPS = 60;

  /** Each further seed would fail at once, and their reports would fill the heap. */
  private static boolean mysqlIsDown;

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;
  private Mirror mirror;

  static LongStream seeds() {
    long first = Long.getLong("differential.seed", 1);
    Instant end = Instant.now().plus(Duration.ofSeconds(Long.getLong("differential.seconds", 0)));
    return LongStream.iterate(
        first,
        seed -> !mysqlIsDown && (seed < first + 2 || Instant.now().isBefore(end)),
        seed -> seed + 1);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void mirrorEqualsMySqlAfterRandomWork(long seed) throws Exception {
    boolean inPlaceOnly = seed % 2 == 0;
    RandomSchema schema = new RandomSchema(inPlaceOnly);
    try {
      play(schema, new Random(seed), inPlaceOnly);
    } catch (AssertionError | SQLException | ExecutionException e) {
      mysqlIsDown = !mysqlAnswers();
      String what = mysqlIsDown ? "MySQL itself crashed or stopped" : e.getMessage();
      throw new AssertionError(what + "\nafter this DDL:\n" + schema, e);
    }
  }

  private boolean mysqlAnswers() {
    try {
      db.server().run("DO 0");
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private void play(RandomSchema schema, Random random, boolean inPlaceOnly) throws Exception {
    RandomWork work = new RandomWork(schema);
    schema.createTables(db.mysql(), random, 4);
    boolean reloadsExpected = !inPlaceOnly || polls();
    for (int round = 0; round < ROUNDS; round++) {
      playRound(work, random);
      assertSame(schema);
      // The first copy may meet an XA transaction that was prepared before it.
      reloadsExpected |= round == 0 && !Reloads.of(mirror).isEmpty();
    }
    assertThat(work.accepted()).isGreaterThan(STEPS);
    if (!reloadsExpected) {
      assertThat(Reloads.of(mirror)).isEmpty();
    }
  }

  private void playRound(RandomWork work, Random random) throws Exception {
    try (Writers writers = new Writers(db, 3, random.nextLong(), work)) {
      boolean restart = mirror == null || random.nextBoolean();
      if (mirror != null && restart) {
        writers.awaitMoreSteps(random.nextInt(STEPS));
        mirror.close();
      }
      writers.awaitMoreSteps(STEPS);
      if (restart) {
        mirror = open(random);
      }
      writers.awaitMoreSteps(STEPS);
      if (random.nextInt(3) == 0) {
        mirror.close();
        mirror = open(random);
      }
    }
  }

  /** Small buffers and slow copies bring flushes, merges and ranges into the middle of things. */
  private Mirror open(Random random) throws SQLException {
    int slowRate = polls() ? 4000 : 200; // Every poll pays for all rows.
    return db.openMirror(
        "dataDir=" + dataDir,
        "waitTimeout=60s",
        "maxRowsInBuffer=" + RandomType.pick(random, List.of(20, 100_000)),
        "rateLimiterRowCountPerSecond=" + RandomType.pick(random, List.of(slowRate, 100_000)));
  }

  private boolean polls() {
    return db.server().kind() == ServerKind.POLL;
  }

  private void assertSame(RandomSchema schema) throws SQLException {
    mirror.assertSameTables(db.mysql());
    for (Table table : schema.tables()) {
      mirror.assertSameRows(
          db.mysql(), "SELECT * FROM " + table.name() + " WHERE ref BETWEEN 5 AND 40");
    }
  }
}
