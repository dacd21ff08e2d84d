package io.mzmysql.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
  private static final String PASSWORD = "first-Passw0rd";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path dataDir;
  private String user;

  @BeforeEach
  void createAccount() throws SQLException {
    user = db.name() + "_reader";
    db.run(
        "CREATE TABLE open (id INT PRIMARY KEY, note TEXT)",
        "CREATE TABLE people (id INT PRIMARY KEY, salary TEXT, name TEXT)",
        "CREATE TABLE hidden (id INT PRIMARY KEY, note TEXT)",
        "INSERT INTO open VALUES (1, 'public')",
        "INSERT INTO people VALUES (1, 'SECRET-copied', 'Ann')",
        "INSERT INTO hidden VALUES (1, 'SECRET-copied')",
        "CREATE USER %s IDENTIFIED BY '%s'".formatted(user, PASSWORD),
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + user,
        "GRANT SELECT ON open TO " + user);
  }

  @AfterEach
  void dropAccount() throws SQLException {
    db.run("DROP USER IF EXISTS %1$s, %1$s_role".formatted(user));
  }

  @Test
  void tableAndColumnGrantsHoldForCopyAndBinlog() throws Exception {
    db.run("GRANT SELECT (id, name) ON people TO " + user);
    try (Mirror mirror = open(PASSWORD, "dataDir=" + dataDir).sync()) {
      db.run(
          "INSERT INTO people VALUES (2, 'SECRET-streamed', 'Bob')",
          "INSERT INTO hidden VALUES (2, 'SECRET-streamed')",
          "CREATE TABLE later (id INT PRIMARY KEY, note TEXT)",
          "INSERT INTO later VALUES (1, 'SECRET-new-table')",
          "ALTER TABLE people ADD pin TEXT",
          "UPDATE people SET pin = 'SECRET-new-column'");
      mirror.assertSameRows(db.mysql(), "SELECT id, name FROM people");
      assertThat(mirror.tables()).containsExactly("open", "people");
      for (String sql :
          List.of("salary FROM people", "pin FROM people", "* FROM hidden", "* FROM later")) {
        assertThatThrownBy(() -> mirror.rows("SELECT " + sql)).isInstanceOf(SQLException.class);
      }
    }
    try (Stream<Path> files = Files.walk(dataDir)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1).contains("SECRET")).isFalse();
      }
    }
  }

  @Test
  void grantsAndRevokesTakeEffectForHistoryToo() throws SQLException {
    Mirror mirror = open(PASSWORD).sync();
    db.run("GRANT SELECT ON hidden TO " + user, "REVOKE SELECT ON open FROM " + user);
    mirror.assertSameRows(db.mysql(), "SELECT * FROM hidden");
    assertThatThrownBy(() -> mirror.rows("SELECT note, _sign, _version FROM open"))
        .isInstanceOf(SQLException.class);
  }

  @Test
  void renamingATableOutOfItsGrantHidesIt() throws SQLException {
    Mirror mirror = open(PASSWORD).sync();
    db.run("RENAME TABLE open TO closed, hidden TO open");
    mirror.assertSameRows(db.mysql(), "SELECT * FROM open");
    assertThat(mirror.tables()).containsExactly("open");
  }

  @Test
  void revokeWhileTheMirrorIsDownTakesEffect() throws SQLException {
    db.run("GRANT SELECT ON people TO " + user);
    open(PASSWORD, "dataDir=" + dataDir).sync().close();
    db.run("SET sql_log_bin = 0", "REVOKE SELECT ON people FROM " + user, "SET sql_log_bin = 1");
    Mirror mirror = open(PASSWORD, "dataDir=" + dataDir);
    assertThatThrownBy(() -> mirror.rows("SELECT * FROM people")).isInstanceOf(SQLException.class);
  }

  @Test
  @Tag("slow")
  void revokeThatIsNotLoggedTakesEffectInOpenTransactionsToo() throws SQLException {
    Mirror mirror = open(PASSWORD).sync();
    Mirror inTransaction = open(PASSWORD);
    inTransaction.run("BEGIN", "SELECT * FROM open");
    db.run("SET sql_log_bin = 0", "REVOKE SELECT ON open FROM " + user, "SET sql_log_bin = 1");
    Await.until("the table is gone", () -> mirror.tables().isEmpty());
    assertThatThrownBy(() -> inTransaction.rows("SELECT * FROM open"))
        .hasMessageContaining("access has changed");
  }

  @Test
  void grantsThroughADefaultRoleAndAWildcardSuffice() throws SQLException {
    db.run(
        "REVOKE ALL, GRANT OPTION FROM " + user,
        "CREATE ROLE %s_role".formatted(user),
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO %s_role".formatted(user),
        "GRANT SELECT ON `%s%%`.* TO %s_role".formatted(db.name(), user),
        "GRANT %1$s_role TO %1$s".formatted(user),
        "SET DEFAULT ROLE ALL TO " + user);
    Mirror mirror = open(PASSWORD).sync();
    db.run("CREATE TABLE later (id INT PRIMARY KEY)", "INSERT INTO later VALUES (1)");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  void wrongPasswordNeverJoinsARunningMirror() throws SQLException {
    Mirror mirror = open(PASSWORD).sync();
    assertThatThrownBy(() -> open("guess-1234"))
        .hasFieldOrPropertyWithValue("SQLState", "28000")
        .hasFieldOrPropertyWithValue("errorCode", 1045)
        .hasMessageNotContaining("guess-1234");
    assertThat(mirror.status()).isEqualTo("running");
  }

  @Test
  void changedPasswordLocksTheOldOneOutAndTheNewOneResumes() throws SQLException {
    Mirror old = open(PASSWORD, "allowsQueryWhenMysqlLost=true").sync();
    db.run("ALTER USER %s IDENTIFIED BY 'second-Passw0rd'".formatted(user));
    assertThatThrownBy(() -> open(PASSWORD)).hasFieldOrPropertyWithValue("SQLState", "28000");
    Drill.awaitStatus(old, "stalled");
    assertThatThrownBy(() -> old.rows("SELECT * FROM open")).hasMessageContaining("Access denied");

    db.run("INSERT INTO open VALUES (2, 'later')");
    Mirror renewed = open("second-Passw0rd");
    renewed.assertSameRows(db.mysql(), "SELECT * FROM open");
    assertThat(renewed.reloadedTables()).isEmpty();
    assertThat(Drill.history(renewed) + renewed.connection().getMetaData().getURL())
        .doesNotContain("Passw0rd");
  }

  private Mirror open(String password, String... options) throws SQLException {
    return db.openMirror(
        Stream.concat(Stream.of("user=" + user, "password=" + password), Stream.of(options))
            .toArray(String[]::new));
  }
}
