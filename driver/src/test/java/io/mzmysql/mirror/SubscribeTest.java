package io.mzmysql.mirror;

import static io.mzmysql.mirror.Mirrors.nextRow;
import static io.mzmysql.mirror.Mirrors.typed;
import static io.mzmysql.mirror.Mirrors.version;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubscribeTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createTable() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(200))",
        "INSERT INTO t VALUES (1, 'a'), (2, 'b')");
  }

  private static ResultSet subscribe(Mirror mirror, String clauses) throws SQLException {
    Statement statement = mirror.connection().createStatement();
    statement.setQueryTimeout(60);
    return statement.executeQuery("SUBSCRIBE TO t " + clauses);
  }

  @Test
  void theSnapshotIsFollowedByEachTransactionsNetChanges() throws SQLException {
    long first = version(db.mirror());
    ResultSet feed = subscribe(db.mirror(), "WITH (PROGRESS)");
    assertThat(nextRow(feed)).isEqualTo(row(first, 1, null, null, null));
    assertThat(nextRow(feed)).isEqualTo(row(first, 0, 1, 1, "a"));
    assertThat(nextRow(feed)).isEqualTo(row(first, 0, 1, 2, "b"));
    assertThat(nextRow(feed)).isEqualTo(row(first + 1, 1, null, null, null));

    db.run(
        "BEGIN",
        "UPDATE t SET v = 'x' WHERE id = 2",
        "UPDATE t SET v = 'y' WHERE id = 2",
        "INSERT INTO t VALUES (3, 'c')",
        "DELETE FROM t WHERE id = 3",
        "COMMIT");
    long updated = db.mirror().sync().number("SELECT MAX(_version) FROM t");

    assertThat(nextRow(feed)).isEqualTo(row(updated, 0, -1, 2, "b"));
    assertThat(nextRow(feed)).isEqualTo(row(updated, 0, 1, 2, "y"));
    assertThat(nextRow(feed)).isEqualTo(row(updated + 1, 1, null, null, null));
    assertThat(feed.getBoolean("mz_progressed")).isTrue();
  }

  @Test
  void itResumesAfterAVersionAndTruncateDeletes() throws SQLException {
    Mirror mirror = db.mirror();
    long first = version(mirror);
    db.run(
        "DELETE FROM t WHERE id = 1",
        "CREATE INDEX by_v ON t (v)",
        "TRUNCATE t",
        "INSERT INTO t VALUES (3, 'c')");
    long last = version(mirror);
    String resume = "subscribe %s.t with (snapshot = false) as of %d up to %d";

    assertThat(mirror.rows(resume.formatted(db.name(), first, last + 1)))
        .containsExactly(
            row(first + 1, -1, 1, "a"), row(last - 1, -1, 2, "b"), row(last, 1, 3, "c"));
    assertThat(mirror.rows(resume.formatted(db.name(), first + 1, last)))
        .containsExactly(row(last - 1, -1, 2, "b"));
    assertThat(mirror.rows("SUBSCRIBE t AS OF %d UP TO %1$d".formatted(first))).isEmpty();
    var once = SubscribeOptions.DEFAULT.withAsOf(new PointInTime.Version(last)).withUpTo(last + 1);
    ResultSet typedFeed = typed(mirror).subscribe(db.name(), "t", once);
    assertThat(nextRow(typedFeed)).isEqualTo(row(last, 1, 3, "c"));
    assertThat(typedFeed.next()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t ADD w INT|columns changed",
        "DROP TABLE t|dropped",
        "CALL mz_reload('t')|reload"
      })
  void itEndsWithTheReasonAfterTheLastChange(String event) throws SQLException {
    String[] parts = event.split("\\|");
    ResultSet feed = subscribe(db.mirror(), "WITH (SNAPSHOT false)");
    db.run("INSERT INTO t VALUES (3, 'c')");
    (parts[0].startsWith("CALL") ? db.mirror().sync() : db.mysql()).run(parts[0]);
    db.mirror().sync();

    assertThat(nextRow(feed)).endsWith("1", "3", "c");
    assertThatThrownBy(feed::next)
        .hasFieldOrPropertyWithValue("SQLState", "55000")
        .hasMessageContaining(parts[1]);
  }

  @Test
  void cancelCloseAndTimeoutEndAWait() throws Exception {
    for (boolean close : List.of(false, true)) {
      ResultSet feed = subscribe(db.mirror(), "WITH (SNAPSHOT = false)");
      Statement statement = feed.getStatement();
      FutureTask<Boolean> reading = new FutureTask<>(feed::next);
      Thread reader = new Thread(reading);
      reader.start();
      Await.until("the reader waits", () -> reader.getState() == Thread.State.TIMED_WAITING);
      if (close) {
        feed.close();
      } else {
        statement.cancel();
      }
      assertThatThrownBy(reading::get).cause().hasFieldOrPropertyWithValue("SQLState", "70100");
    }
    Statement timed = db.mirror().connection().createStatement();
    timed.setQueryTimeout(1);
    assertThatThrownBy(timed.executeQuery("SUBSCRIBE t WITH (SNAPSHOT = false)")::next)
        .isInstanceOf(SQLTimeoutException.class);
    db.assertSameTables();
  }

  @Test
  void aReaderFarBehindLosesNothingAndHoldsNobodyBack() throws SQLException {
    int rows = 30_000;
    Mirror mirror = db.openMirror("memoryLimit=4MiB", "retainHistory=0s", "maxFlushDataTime=10");
    ResultSet feed = subscribe(mirror, "WITH (SNAPSHOT = false)");
    db.run(
        "INSERT INTO t " + Numbers.select(rows, "n + 10, SHA2(n, 512)"),
        "DELETE FROM t WHERE id > 2");
    mirror.sync().run("OPTIMIZE TABLE t FINAL CLEANUP");
    mirror.assertSameTables(db.mysql());

    for (int diff : List.of(1, -1)) {
      Set<Integer> ids = new HashSet<>();
      for (int i = 0; i < rows && feed.next() && feed.getInt("mz_diff") == diff; i++) {
        ids.add(feed.getInt("id"));
      }
      assertThat(ids.size()).isEqualTo(rows);
    }
  }
}
