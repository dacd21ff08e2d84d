package io.mzmysql.mirror;

import static io.mzmysql.mirror.Mirrors.typed;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.verify.Differences;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @ParameterizedTest
  @ValueSource(
      strings = {
        ", PRIMARY KEY (id))",
        ", PRIMARY KEY (name, id DESC))",
        ", PRIMARY KEY (name(12)))",
        ", PRIMARY KEY (id)) ENGINE = MyISAM",
        ", KEY (n))"
      })
  void itCountsWritesThatWereNotLoggedAndReloadRepairsThem(String ending) throws SQLException {
    db.run(
        "CREATE TABLE t (id INT NOT NULL, name VARCHAR(40) NOT NULL, n DOUBLE, doc JSON" + ending,
        "INSERT INTO t " + Numbers.select(300, "n + 1, MD5(n), n / 7, JSON_OBJECT('a', n)"));
    // The rate limit also cuts the table into ranges.
    Mirror mirror = db.openMirror("rateLimiterRowCountPerSecond=2500");
    assertThat(mirror.rows("CALL mz_verify()")).containsExactly(row(db.name(), "t", 300, 0, 0, 0));

    db.run(
        "SET sql_log_bin = 0",
        "UPDATE t SET n = n + 1e-9 WHERE id = 150",
        "DELETE FROM t WHERE id IN (1, 250, 300)",
        "INSERT INTO t VALUES (0, '0', 0, NULL), (400, 'z', NULL, NULL)",
        "SET sql_log_bin = 1");

    assertThat(mirror.rows("CALL mz_verify('%s.t')".formatted(db.name())))
        .containsExactly(
            ending.contains("PRIMARY")
                ? row(db.name(), "t", 299, 2, 3, 1)
                : row(db.name(), "t", 299, 3, 4, 0));
    mirror.run("CALL mz_reload('t')");
    assertThat(typed(mirror).verify(db.name(), "t").isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PRIMARY KEY", ""})
  void virtualColumnWrittenInAnotherZoneRaisesNoFalseAlarm(String key) throws SQLException {
    db.run("CREATE TABLE t (id INT %s, ts TIMESTAMP NULL, d DATE AS (DATE(ts)))".formatted(key));
    Mirror mirror = db.mirror().sync();
    db.run(
        "SET time_zone = '+09:00'",
        "INSERT INTO t (id, ts) VALUES (1, '2026-01-02 03:00:00'), (2, '2026-01-02 04:00:00')");
    assertThat(typed(mirror).verify(db.name(), "t").isEmpty()).isTrue();

    db.run("SET sql_log_bin = 0", "UPDATE t SET ts = NULL WHERE id = 2", "SET sql_log_bin = 1");
    assertThat(typed(mirror).verify(db.name(), "t").isEmpty()).isFalse();
  }

  @Test
  void randomWritesAndDdlRaiseNoFalseAlarm() throws Exception {
    RandomSchema schema = new RandomSchema(true);
    schema.createTables(db.mysql(), new Random(5), 4);
    try (Writers writers = new Writers(db, 3, 5, new RandomWork(schema))) {
      for (int round = 0; round < 15; round++) {
        writers.awaitMoreSteps(20);
        assertThat(typed(db.mirror()).verify()).isNotEmpty().allMatch(Differences::isEmpty);
      }
    }
  }

  @Test
  void aTableThatCannotBeComparedIsNamed() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE u (id INT PRIMARY KEY)");
    Mirror mirror = db.openMirror("excludeColumns=t.id");

    assertThat(typed(mirror).verify())
        .extracting(each -> each.table().table())
        .containsExactly("u");
    assertThat((Throwable) mirror.connection().getWarnings()).hasMessageContaining("primary key");
    assertThatThrownBy(() -> mirror.run("CALL mz_verify('t')")).hasMessageContaining("primary key");
    assertThatThrownBy(() -> mirror.run("CALL mz_verify('none')"))
        .hasFieldOrPropertyWithValue("errorCode", 1146);
  }
}
