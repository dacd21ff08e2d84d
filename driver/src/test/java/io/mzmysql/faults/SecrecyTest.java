package io.mzmysql.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Takes a mirror through reloads, an outage and refused logins, and reads all that it gave out. */
class SecrecyTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void logsErrorsStatusAndFilesHoldNoSecret(@TempDir Path dataDir) throws Exception {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, note TEXT)", "INSERT INTO t VALUES (1, 'ROWDATA')");
    String output;
    try (TcpProxy proxy = new TcpProxy(db.server());
        ChildJvm child =
            new ChildJvm(
                List.of("-Dslf4j.provider=" + RecordingLogs.class.getName()),
                System.getProperty("java.class.path"),
                Reader.class.getName(),
                proxy.mirrorUrl(
                    db.name(), "dataDir=" + dataDir, "maxWaitTimeWhenMysqlUnavailable=50"))) {
      step(child, "running");
      writeWhatReloads(db.mysql());
      step(child, "running");
      proxy.refuse();
      step(child, "stalled");
      proxy.restore();
      step(child, "running");
      output = String.join("\n", child.finish());
    }
    assertThat(output)
        .contains("INFO Source", "WARN Source", "Access denied", "noSuchOption")
        .doesNotContain(MySqlServer.PASSWORD, "GUESSED", "ROWDATA", "STATEMENTTEXT");
    try (Stream<Path> files = Files.walk(dataDir)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String content = Files.readString(file, ISO_8859_1);
        assertThat(
                Stream.of(MySqlServer.PASSWORD, "GUESSED", "STATEMENTTEXT")
                    .filter(content::contains))
            .as("in %s", file)
            .isEmpty();
      }
    }
  }

  private void writeWhatReloads(Session mysql) throws SQLException {
    mysql.run(
        "SET binlog_rows_query_log_events = ON",
        "INSERT /* STATEMENTTEXT */ INTO t VALUES (2, 'ROWDATA')",
        "CREATE USER %s_user IDENTIFIED BY 'STATEMENTTEXT'".formatted(db.name()),
        "DROP USER %s_user".formatted(db.name()),
        "ALTER /* STATEMENTTEXT */ TABLE t ADD d DATE DEFAULT '20-1-1'",
        "SET sql_log_bin = 0",
        "ALTER TABLE t ADD unlogged INT",
        "SET sql_log_bin = 1",
        "UPDATE t SET unlogged = 1",
        "SET binlog_format = STATEMENT",
        "DELETE FROM t WHERE note <> 'STATEMENTTEXT' AND id = 1");
  }

  private static void step(ChildJvm child, String status) throws IOException {
    child.send(status);
    child.awaitLine("reached");
  }

  /** Waits for each status that it is sent, and prints what a user could see then. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) throws IOException, SQLException {
      String url = arguments[0];
      BufferedReader statuses = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
      try (Mirror mirror = Mirror.open(url)) {
        System.out.println(mirror.connection().getMetaData().getURL());
        for (String status = statuses.readLine(); status != null; status = statuses.readLine()) {
          Drill.awaitStatus(mirror, status);
          if (status.equals("running")) {
            mirror.sync();
          }
          printRefusal(url.replace(MySqlServer.PASSWORD, "GUESSED"));
          printRefusal(url + "&noSuchOption=1");
          for (String table :
              List.of("source_statuses", "source_status_history", "table_statuses")) {
            System.out.println(mirror.rows("SELECT * FROM mz_internal.mz_" + table));
          }
          System.out.println("reached");
        }
      }
    }

    private static void printRefusal(String url) {
      try {
        Mirror.open(url).close();
        throw new AssertionError("The connection was not refused.");
      } catch (SQLException e) {
        e.forEach(each -> each.printStackTrace(System.out));
      }
    }
  }
}
