package io.mzmysql.mirror;

import static io.mzmysql.mirror.Mirrors.version;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random schemas, DML and DDL, with MySQL's tables noted on the way. {@code -Dhistory.seeds} runs
 * more.
 */
class RandomHistoryTest {
  private static final int MOMENTS = 30;

  private record Moment(long version, String time, Map<String, List<List<String>>> tables) {}

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("history.seeds", 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyVersionIsWhatMySqlHeldAndDifferencesSumToIt(long seed) throws SQLException {
    Random random = new Random(seed);
    RandomSchema schema = new RandomSchema(seed % 2 == 0);
    schema.createTables(db.mysql(), random, 3);
    RandomWork work = new RandomWork(schema);
    Mirror mirror = open();
    List<Moment> moments = new ArrayList<>();
    while (moments.size() < MOMENTS) {
      for (int step = random.nextInt(16); step >= 0; step--) {
        work.run(db.mysql(), random);
      }
      moments.add(note(mirror));
      String table = RandomType.pick(random, db.mysql().tables());
      switch (random.nextInt(12)) {
        case 0 -> {
          mirror.close();
          mirror = open();
        }
        case 1, 2 -> mirror.run("OPTIMIZE TABLE " + table + " FINAL CLEANUP");
        default -> {}
      }
    }
    int summed = 0;
    for (Moment from : moments) {
      Moment to = moments.get(Math.min(MOMENTS - 1, moments.indexOf(from) + 1 + random.nextInt(6)));
      for (String table : from.tables().keySet()) {
        for (Object point : List.of(from.version(), "'" + from.time() + "'")) {
          assertThat(mirror.rows("SELECT * FROM " + table + " AS OF " + point))
              .as("%s AS OF %s after %s", table, point, schema)
              .containsExactlyInAnyOrderElementsOf(from.tables().get(table));
        }
        summed += assertSums(mirror, table, from, to) ? 1 : 0;
      }
    }
    assertThat(summed).isGreaterThan(MOMENTS / 2);
  }

  private Mirror open() throws SQLException {
    return db.openMirror("dataDir=" + dataDir, "retainHistory=forever", "maxRowsInBuffer=15");
  }

  /**
   * The two drivers word some values differently, so the mirror's rows are kept once they equal
   * MySQL's.
   */
  private Moment note(Mirror mirror) throws SQLException {
    mirror.assertSameTables(db.mysql());
    Map<String, List<List<String>>> tables = new HashMap<>();
    for (String table : mirror.tables()) {
      tables.put(table, mirror.rows("SELECT * FROM " + table));
    }
    return new Moment(version(mirror), db.mysql().value("SELECT NOW(6)"), tables);
  }

  /** False if DDL ends the subscription on the way. */
  private static boolean assertSums(Mirror mirror, String table, Moment from, Moment to)
      throws SQLException {
    List<List<String>> changes;
    try {
      changes =
          mirror.rows(
              "SUBSCRIBE %s AS OF %d UP TO %d".formatted(table, from.version(), to.version() + 1));
    } catch (SQLException e) {
      assertThat(e.getMessage()).contains("ends after version");
      return false;
    }
    List<List<String>> sum = new ArrayList<>();
    for (List<String> change : changes) {
      List<String> row = change.subList(2, change.size());
      assertThat(change.get(1).equals("1") ? sum.add(row) : sum.remove(row))
          .as("%s takes a row that is there", change)
          .isTrue();
    }
    assertThat(changes).extracting(change -> Long.parseLong(change.get(0))).isSorted();
    assertThat(sum).containsExactlyInAnyOrderElementsOf(to.tables().get(table));
    return true;
  }
}
