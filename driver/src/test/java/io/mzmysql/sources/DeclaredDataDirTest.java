package io.mzmysql.sources;

import static io.mzmysql.sources.Scripts.assertFails;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DeclaredDataDirTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path folder;

  private List<Path> filesHolding(String text) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
          found.add(file);
        }
      }
    }
    return found;
  }

  @Test
  void declarationsSurviveARestartForTheirOwnLoginOnly() throws Exception {
    String url = Scripts.url("dataDir=" + folder);
    String shop = db.name();
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, card TEXT)",
        "CREATE TABLE gone (id INT PRIMARY KEY)",
        "INSERT INTO t VALUES (1, 'never-stored')");
    try (Mirror first = Scripts.connected(url + "&password=mine", db.server())) {
      first.run(
          "CREATE SOURCE s FROM MYSQL CONNECTION c",
          "CREATE TABLE `a,%b` FROM SOURCE s (REFERENCE "
              + shop
              + ".t) WITH (EXCLUDE COLUMNS (card))",
          "CREATE TABLE gone FROM SOURCE s (REFERENCE " + shop + ".gone)",
          Scripts.engine("d", db.server(), shop) + " SETTINGS exclude_columns = 't.card'",
          "CALL mz_sync()",
          "ALTER SOURCE d PAUSE");
      assertThatThrownBy(() -> Mirror.open(url)).hasMessageContaining("in use");
    }
    Path file = folder.resolve("declared/declarations.properties");
    assertThat(filesHolding(MySqlServer.PASSWORD)).containsExactly(file);
    assertThat(filesHolding("never-stored")).isEmpty();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThatThrownBy(() -> Mirror.open(url)).hasMessageContaining("another user or password");

    db.run(
        "ALTER TABLE t ADD extra INT",
        "INSERT INTO t VALUES (2, '', 0)",
        "DROP TABLE gone",
        "CREATE TABLE gone (id INT PRIMARY KEY)");
    try (Mirror second = Mirror.open(url + "&password=mine")) {
      assertThat(second.rows("SELECT * FROM `a,%b`")).containsExactly(row(1), row(2));
      assertFails(second, "SELECT * FROM gone", "dropped");
      assertThat(second.rows("SELECT name, status FROM mz_internal.mz_source_statuses"))
          .containsExactly(row("d", "paused"), row("s", "running"));
      second.run("ALTER SOURCE d RESUME");
      assertThat(second.number("SELECT COUNT(extra) FROM d.t")).isEqualTo(1);
      assertThat(second.reloadedTables()).isEmpty();
      second.run("DROP DATABASE d", "DROP SECRET pw CASCADE");
    }
    assertThat(filesHolding(MySqlServer.PASSWORD)).isEmpty();
    assertThat(file.getParent().toFile().list())
        .containsExactlyInAnyOrder("lock", "declarations.properties");
  }

  @Test
  void aSourceThatCannotLogInIsMendedInSql() throws Exception {
    String url = Scripts.url("dataDir=" + folder);
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    try (Mirror first = Scripts.connected(url, db.server())) {
      first.run(
          "CREATE SOURCE s FROM MYSQL CONNECTION c FOR SCHEMAS (" + db.name() + ")",
          "ALTER SECRET pw AS 'outdated'");
    }
    try (Mirror second = Mirror.open(url)) {
      Await.until("the login is refused", () -> "stalled".equals(second.status()));
      assertThat(second.rows("SELECT * FROM mz_internal.mz_source_status_history").toString())
          .contains("Access denied")
          .doesNotContain("outdated");
      second.run("ALTER SECRET pw AS '" + MySqlServer.PASSWORD + "'");
      second.assertSameTables(db.mysql());
    }
  }

  @Test
  void aDamagedOrNewerFileIsRefusedAndLeftAlone() throws Exception {
    String url = Scripts.url("dataDir=" + folder);
    Scripts.connected(url, db.server()).close();
    Path file = folder.resolve("declared/declarations.properties");
    String[] checksumAndBody = Files.readString(file).split("\n", 2);
    String newer = checksumAndBody[1].replace("format=1", "format=2");
    Files.writeString(file, checksumAndBody[0] + "\n" + newer);
    assertThatThrownBy(() -> Mirror.open(url)).hasMessageContaining("checksum");
    CRC32 crc = new CRC32();
    crc.update(newer.getBytes(StandardCharsets.UTF_8));
    Files.writeString(file, "#crc32 " + crc.getValue() + "\n" + newer);
    assertThatThrownBy(() -> Mirror.open(url)).hasMessageContaining("newer format");
    assertThat(Files.readString(file)).endsWith(newer);
  }

  @Test
  void aUrlWithASourceKeepsItsDeclarationsToo() throws Exception {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    try (Mirror first = db.openMirror("dataDir=" + folder)) {
      first.run("CREATE TABLE pinned FROM SOURCE mz_source (REFERENCE " + db.name() + ".t)");
    }
    assertThatThrownBy(() -> Mirror.open("jdbc:mzmysql:?user=root&dataDir=" + folder))
        .hasMessageContaining("Access denied");
    try (Mirror second = db.openMirror("dataDir=" + folder)) {
      assertThat(second.rows("SELECT * FROM pinned")).containsExactly(row(1));
    }
  }
}
