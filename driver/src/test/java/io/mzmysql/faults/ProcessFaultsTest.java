package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.jdbc.MzDriver;
import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a mirror leaves behind, and how it shares the disk with other processes. */
@Tag("slow")
class ProcessFaultsTest {
  private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");
  private static final String ANSWER = "answer ";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path folder;

  @BeforeEach
  void createTable() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, noise BLOB)",
        "INSERT INTO t VALUES ()");
  }

  @Test
  void twoHundredCyclesLeaveNoThreadFileSocketOrFolder() throws Exception {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "open files are counted in /proc");
    try (ChildJvm jvm = start(Cycles.class.getName(), db.server().mirrorUrl(db.name()))) {
      String afterFirst = jvm.awaitLine("held ");
      assertThat(jvm.awaitLine("held ")).isEqualTo(afterFirst).doesNotContain("mzmysql");
      jvm.finish();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void folderOfAKilledJvmIsSweptAndALiveOneIsNot() throws Exception {
    try (ChildJvm live = console()) {
      File[] ofLive = folder.toFile().listFiles();
      console().close();
      assertThat(folder.toFile().list()).hasSize(2);
      // This one also exits while its mirror lingers.
      try (ChildJvm sweeper = console("linger=10m")) {
        sweeper.finish();
      }
      assertThat(folder.toFile().listFiles()).containsExactly(ofLive);
      assertThat(ask(live, "SELECT COUNT(*) FROM t")).isEqualTo("1 1");
    }
  }

  @Test
  void dataDirOfAnotherProcessIsRefusedUntilThatEnds() throws Exception {
    String dataDir = "dataDir=" + folder.resolve("data");
    try (ChildJvm other = console(dataDir)) {
      assertThatThrownBy(() -> db.openMirror(dataDir)).hasMessageContaining("is in use");
      other.finish();
    }
    Mirror mirror = db.openMirror(dataDir);
    mirror.assertSameTables(db.mysql());
    assertThat(mirror.reloadedTables()).isEmpty();
  }

  @Test
  void dataDirOfAnotherClassLoaderIsRefusedAndStaysLocked() throws Exception {
    String dataDir = "dataDir=" + folder.resolve("data");
    Mirror mirror = db.openMirror(dataDir);
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Driver other =
          (Driver) loader.loadClass(MzDriver.class.getName()).getConstructor().newInstance();
      assertThatThrownBy(
              () -> other.connect(db.server().mirrorUrl(db.name(), dataDir), new Properties()))
          .hasMessageContaining("is in use");
    }
    assertThatThrownBy(() -> console(dataDir)).hasMessageContaining("is in use");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  void fullDiskStallsAndLosesNothing() throws Exception {
    assumeTrue(Files.isExecutable(PRLIMIT), "a full disk is made by a limit on file size");
    String status = "SELECT status, error FROM mz_internal.mz_source_statuses";
    String digest = "SELECT COUNT(*), SUM(CRC32(noise)) FROM t";
    try (ChildJvm jvm = console("dataDir=" + folder.resolve("data"), "maxFlushDataTime=50")) {
      limitFileSize(jvm, "300000");
      Await.until(
          "the source stalls",
          () -> {
            db.run("INSERT INTO t (noise) SELECT RANDOM_BYTES(1024) FROM t LIMIT 20");
            return ask(jvm, status).contains("stalled");
          });
      assertThat(ask(jvm, status)).contains("disk has room");
      limitFileSize(jvm, "unlimited");
      Await.until("the source runs", () -> ask(jvm, status).contains("running"));
      ask(jvm, "CALL mz_sync()");
      assertThat(ask(jvm, digest))
          .isEqualTo("1 " + String.join(" ", db.mysql().rows(digest).get(0)));
      assertThat(ask(jvm, "SELECT SUM(reloads) FROM mz_internal.mz_table_statuses"))
          .isEqualTo("1 0");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"OFF", "ON"})
  void rowTooLargeForTheHeapCostsOnlyItsOwnTableACopy(String compression) throws Exception {
    db.run("CREATE TABLE big (id INT PRIMARY KEY, body LONGBLOB)", "CREATE TABLE ignored LIKE big");
    try (ChildJvm jvm = console("excludeTables=ignored")) {
      db.run(
          "SET binlog_transaction_compression = " + compression,
          "BEGIN",
          "INSERT INTO ignored VALUES (1, REPEAT('a', 40000000))",
          "INSERT INTO big VALUES (1, REPEAT('a', 40000000))",
          "UPDATE big SET body = 'small'",
          "INSERT INTO t VALUES ()",
          "COMMIT");
      ask(jvm, "CALL mz_sync()");
      assertThat(ask(jvm, "SELECT body, (SELECT COUNT(*) FROM t) FROM big")).isEqualTo("1 small 2");
      assertThat(ask(jvm, "SELECT table_name FROM mz_internal.mz_table_statuses WHERE reloads > 0"))
          .isEqualTo("1 big");
    }
  }

  private static void limitFileSize(ChildJvm jvm, String bytes) throws Exception {
    ProcessBuilder prlimit =
        new ProcessBuilder(PRLIMIT.toString(), "--pid=" + jvm.pid(), "--fsize=" + bytes + ":");
    assertThat(prlimit.start().waitFor()).isZero();
  }

  /** A synced mirror in a JVM of its own. */
  private ChildJvm console(String... options) throws IOException, SQLException {
    ChildJvm jvm = start("io.mzmysql.dropin.SqlConsole", db.server().mirrorUrl(db.name(), options));
    ask(jvm, "CALL mz_sync()");
    return jvm;
  }

  private ChildJvm start(String mainClass, String url) throws IOException {
    List<String> flags =
        List.of("-Djava.io.tmpdir=" + folder, "-Xmx96m", "-XX:TieredStopAtLevel=1");
    return new ChildJvm(flags, System.getProperty("java.class.path"), mainClass, url);
  }

  private static String ask(ChildJvm jvm, String sql) throws IOException {
    jvm.send(sql);
    return jvm.awaitLine(ANSWER).substring(ANSWER.length());
  }

  /** Opens and closes mirrors, some in mid-copy, and prints what the JVM holds early and late. */
  static final class Cycles {
    private Cycles() {}

    public static void main(String[] url) throws SQLException {
      for (int cycle = 0; cycle <= 200; cycle++) {
        try (Mirror mirror = Mirror.open(url[0])) {
          if (cycle % 2 == 0) {
            mirror.rows("SELECT * FROM t JOIN t u USING (id)");
          }
        }
        if (cycle % 200 == 0) {
          Stream<String> threads =
              Thread.getAllStackTraces().keySet().stream().map(Thread::getName);
          System.out.println(
              "held " + new File("/proc/self/fd").list().length + threads.sorted().toList());
        }
      }
    }
  }
}
