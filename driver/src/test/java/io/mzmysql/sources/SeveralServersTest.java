package io.mzmysql.sources;

import static io.mzmysql.sources.Scripts.assertFails;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class SeveralServersTest {
  @RegisterExtension final TestDatabase first = new TestDatabase();

  @Test
  void tablesOfTwoServersAreJoinedAndOneCanBeLostAlone() throws Exception {
    String url = Scripts.url();
    try (MySqlServer other = MySqlServer.start();
        TcpProxy proxy = new TcpProxy(other);
        Mirror mirror = Scripts.connected(url, first.server())) {
      first.run(
          "CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 10), (2, 20)");
      other.run(
          "CREATE DATABASE b",
          "CREATE TABLE b.t (id INT PRIMARY KEY, n INT)",
          "INSERT INTO b.t VALUES (1, 1), (2, 2)");
      mirror.run(
          "CREATE SOURCE a IN CLUSTER x FROM MYSQL CONNECTION c FOR SCHEMAS (" + first.name() + ")",
          Scripts.engine("b", proxy, "b") + " SETTINGS max_wait_time_when_mysql_unavailable = -1");
      String join = "SELECT SUM(x.n * y.n) FROM mz.t x JOIN b.t y USING (id)";

      mirror.run("BEGIN");
      assertThat(mirror.number(join)).isEqualTo(50);
      first.run("UPDATE t SET n = n * 10");
      other.run("UPDATE b.t SET n = n * 10");
      assertThat(mirror.sync().number(join)).isEqualTo(50);
      mirror.run("COMMIT");
      assertThat(mirror.number(join)).isEqualTo(5000);

      other.run("DELETE FROM b.t WHERE id = 2");
      try (Session upstream = other.connect("b")) {
        mirror.run("CALL mz_wait_for_gtid('" + upstream.value("SELECT @@gtid_executed") + "')");
      }
      assertThat(mirror.number(join)).isEqualTo(1000);
      assertThat(mirror.rows("CALL mz_verify()"))
          .containsExactly(row("b", "t", 1, 0, 0, 0), row("mz", "t", 2, 0, 0, 0));
      assertThat(
              mirror.rows(
                  "SELECT name, snapshot_committed FROM mz_internal.mz_source_statuses JOIN mz_internal.mz_source_statistics USING (id)"))
          .containsExactlyInAnyOrder(row("a", 1), row("b", 1));
      assertThat(mirror.rows("SELECT * FROM a_progress"))
          .isNotEqualTo(mirror.rows("SELECT * FROM b_progress"));
      assertFails(mirror, join + " AS OF 3", "several sources");
      assertThat(mirror.number(join + " AS OF NOW(6)")).isEqualTo(1000);

      proxy.refuse();
      Await.until(
          "b gives up",
          () ->
              mirror
                  .column("SELECT status FROM mz_internal.mz_source_statuses")
                  .contains("failed"));
      assertFails(mirror, join, "Source b");
      assertThat(mirror.number("SELECT SUM(n) FROM t")).isEqualTo(300);
      assertThat(
              mirror.column(
                  "SELECT table_schema FROM information_schema.tables WHERE table_name = 't'"))
          .containsExactly("b", "mz");

      proxy.restore();
      try (Mirror again = Mirror.open(url)) {
        assertThat(again.number(join)).isEqualTo(1000);
      }
    }
  }
}
