package io.mzmysql.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataDirTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;

  @BeforeEach
  void createTables() throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, note CHAR(128))",
        """
        INSERT INTO t WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
        SELECT i, SHA2(i, 512) FROM n""",
        "CREATE TABLE u (id INT PRIMARY KEY)",
        "INSERT INTO u VALUES (1)");
  }

  @Test
  void filesAreOwnerOnlyAndHoldNoPassword() throws Exception {
    open().sync().close();
    try (Stream<Path> paths = Files.walk(dataDir)) {
      for (Path path : paths.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .as(path.toString())
            .endsWith("------");
        if (Files.isRegularFile(path)) {
          assertThat(Files.readString(path, ISO_8859_1).contains(MySqlServer.PASSWORD)).isFalse();
        }
      }
    }
  }

  @Test
  void startWithoutMysqlChecksThePasswordAndServesOnlyWhenAllowed() throws SQLException {
    String folder = "dataDir=" + dataDir;
    try (TcpProxy proxy = new TcpProxy(db.server())) {
      proxy.openMirror(db.name(), folder).sync().close();
      proxy.refuse();
      assertThatThrownBy(() -> proxy.openMirror(db.name(), folder, "password=wrong"))
          .hasFieldOrPropertyWithValue("SQLState", "28000");
      try (Mirror lenient = proxy.openMirror(db.name(), folder, "allowsQueryWhenMysqlLost=true");
          Mirror strict = proxy.openMirror(db.name(), folder, "waitTimeout=100ms")) {
        assertThat(lenient.status()).isEqualTo("stalled");
        assertThat(lenient.number("SELECT COUNT(*) FROM t")).isEqualTo(1000);
        assertThatThrownBy(() -> strict.rows("SELECT * FROM u"))
            .hasMessageContaining("Cannot reach");
        assertThatThrownBy(() -> proxy.openMirror(db.name(), folder, "password=wrong"))
            .hasFieldOrPropertyWithValue("SQLState", "28000");
        db.run("DELETE FROM t WHERE id > 10");
        proxy.restore();
        lenient.assertSameTables(db.mysql());
        assertThat(lenient.reloadedTables()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncated", "flipped", "record"})
  void damagedFileIsSetAsideAndNeverServed(String damage) throws Exception {
    open().sync().close();
    Path file = damage.equals("record") ? dataDir.resolve("source.properties") : storeFile();
    byte[] bytes = Files.readAllBytes(file);
    if (damage.equals("truncated")) {
      bytes = Arrays.copyOf(bytes, bytes.length / 2);
    } else {
      for (int at = bytes.length / 2; at < bytes.length * 0.6; at += 997) {
        bytes[at] ^= 4;
      }
    }
    Files.write(file, bytes);

    Mirror mirror = open();
    Await.until("a read succeeds", () -> readsAsMySqlOrFails(mirror));
    mirror.assertSameTables(db.mysql());
    assertThat(Drill.history(mirror)).contains("damaged");
    assertThat(dataDir).isDirectoryContaining("glob:**/damaged-*");
  }

  @Test
  void newerFormatIsRefusedUntouched() throws Exception {
    open().sync().close();
    Path record = dataDir.resolve("source.properties");
    String body = Files.readString(record).split("\n", 2)[1].replace("\nformat=1", "\nformat=99");
    CRC32 crc = new CRC32();
    crc.update(body.getBytes(UTF_8));
    Files.writeString(record, "#crc32 " + crc.getValue() + "\n" + body);
    byte[] store = Files.readAllBytes(storeFile());
    assertThatThrownBy(this::open).hasMessageContaining("newer format");
    assertThat(storeFile()).hasBinaryContent(store);
  }

  @Test
  void folderInUseIsRefusedAndALingeringMirrorGivesItUp() throws SQLException {
    Mirror first = open("linger=10m").sync();
    assertThatThrownBy(() -> open("includeTables=t")).hasMessageContaining("is in use");
    first.assertSameTables(db.mysql());
    first.close();
    assertThat(open("includeTables=t").sync().tables()).containsExactly("t");
  }

  @Test
  void folderOfAnotherSourceIsRefusedAndKept() throws SQLException {
    open().sync().close();
    try (TestDatabase other = new TestDatabase()) {
      assertThatThrownBy(() -> other.openMirror("dataDir=" + dataDir))
          .hasMessageContaining("made for another source");
    }
    try (TcpProxy sameServer = new TcpProxy(db.server());
        Mirror mirror = sameServer.openMirror(db.name(), "dataDir=" + dataDir)) {
      mirror.assertSameTables(db.mysql());
      assertThat(mirror.reloadedTables()).isEmpty();
    }
  }

  @Test
  void changedFiltersTakeEffectAtTheNextRun() throws SQLException {
    open("includeTables=t").sync().close();
    db.run("INSERT INTO u VALUES (2)");
    try (Mirror mirror = open("excludeColumns=t.note")) {
      mirror.assertSameRows(db.mysql(), "SELECT * FROM u");
      assertThat(mirror.rows("SELECT * FROM t WHERE id = 1")).containsExactly(Session.row(1));
    }
    try (Mirror mirror = open("excludeTables=u")) {
      mirror.assertSameRows(db.mysql(), "SELECT * FROM t");
      assertThat(mirror.tables()).containsExactly("t");
    }
  }

  private boolean readsAsMySqlOrFails(Mirror mirror) {
    try {
      assertThat(mirror.difference(db.mysql(), "SELECT * FROM t", false)).isEmpty();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private Mirror open(String... options) throws SQLException {
    return db.openMirror(
        Stream.concat(Stream.of("dataDir=" + dataDir), Stream.of(options)).toArray(String[]::new));
  }

  private Path storeFile() throws IOException {
    try (Stream<Path> files = Files.list(dataDir.resolve("store"))) {
      return files.max(Comparator.comparingLong(file -> file.toFile().length())).orElseThrow();
    }
  }
}
