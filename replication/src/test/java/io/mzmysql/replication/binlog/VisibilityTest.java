package io.mzmysql.replication.binlog;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class VisibilityTest {
  private static final String XID = "X'00ff', 'branch', 7";

  @Test
  void stalledXaCommitOnMariaDbIsToldFromAnIdleTransaction() throws Exception {
    try (MySqlServer server =
            MySqlServer.start(
                ServerKind.MARIADB,
                "--rpl-semi-sync-master-wait-point=AFTER_SYNC",
                "--rpl-semi-sync-master-timeout=600000");
        TestDatabase db = new TestDatabase(server);
        Upstream upstream = TestUpstreams.asAdministrator(server);
        Connection connection = upstream.connect()) {
      db.run("CREATE TABLE t (n INT)");
      Session xa = db.connect();
      String[] prepare = {
        "XA START " + XID, "INSERT INTO t VALUES (1)", "XA END " + XID, "XA PREPARE " + XID
      };
      xa.run(prepare);
      xa.run("XA COMMIT " + XID);
      xa.run(prepare);
      db.run("FLUSH BINARY LOGS", "INSERT INTO t VALUES (2)");
      Position position = Positions.executed(connection);
      Visibility visibility = new Visibility(upstream);
      assertThat(visibility.await(connection, position)).isTrue();

      // With no replica to answer, the commit stops between the binlog and the engine.
      db.run("SET GLOBAL rpl_semi_sync_master_enabled = ON");
      FutureTask<Boolean> commit =
          new FutureTask<>(() -> xa.connection().createStatement().execute("XA COMMIT " + XID));
      new Thread(commit).start();
      String waiting = "SHOW STATUS LIKE 'Rpl_semi_sync_master_wait_sessions'";
      Await.until("the commit waits", () -> "1".equals(db.mysql().rows(waiting).get(0).get(1)));
      try {
        assertThat(visibility.await(connection, position)).isFalse();
        assertThat(new Visibility(upstream).await(connection, position)).isFalse();
      } finally {
        db.run("SET GLOBAL rpl_semi_sync_master_enabled = OFF");
        commit.get();
      }
      assertThat(visibility.await(connection, position)).isTrue();
    }
  }
}
