package io.mzmysql.mirror;

import static io.mzmysql.testkit.Session.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What is mirrored, what is left out, and what fails alone. */
class SelectionTest {
  // Neither has a repeat, which compression would hide from a search of the files.
  private static final String SECRET = "q7Zk2Xw9Lm4Rt8Vb";
  private static final String PUBLIC = "a1Bc3De5Fg6Hi0Jn";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path folder;

  @Test
  void excludedColumnNeverReachesTheDiskUnderAnyName() throws Exception {
    String insert = "INSERT INTO %s VALUES (%d, '" + SECRET + "', '" + PUBLIC + "')";
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, secret VARCHAR(20), note TEXT, KEY (secret))",
        insert.formatted("t", 1));
    String[] options = {"dataDir=" + folder, "excludeColumns=t.secret"};
    Mirror mirror = db.openMirror(options).sync();
    db.run("ALTER TABLE t RENAME COLUMN secret TO hidden", insert.formatted("t", 2));
    mirror.sync().close();
    db.run(
        "RENAME TABLE t TO u",
        "ALTER TABLE u CHANGE hidden other VARBINARY(20)",
        "CREATE TABLE shadow LIKE u",
        insert.formatted("shadow", 3));
    db.run("XA START 's'", insert.formatted("u", 4), "XA END 's'", "XA PREPARE 's'");
    mirror = db.openMirror(options).sync();
    assertThat(mirror.rows("SELECT * FROM u")).containsExactly(row(1, PUBLIC), row(2, PUBLIC));
    assertThat(mirror.rows("SELECT * FROM shadow")).containsExactly(row(3, PUBLIC));
    mirror.close();
    db.run("XA COMMIT 's'");
    assertThat(filesAsText()).contains(PUBLIC).doesNotContain(SECRET);
    assertThat(db.openMirror(options).sync().column("SELECT id FROM u"))
        .containsExactly("1", "2", "4");
  }

  @Test
  @Tag("slow")
  void aCopyThatIsAheadOfTheStreamReadsNoExcludedValue() throws Exception {
    assumeTrue(db.server().kind() != ServerKind.MARIADB, "watches performance_schema");
    String sentAsNote =
        "SELECT COALESCE(SUM(sum_rows_sent), 0)"
            + " FROM performance_schema.events_statements_summary_by_digest"
            + " WHERE digest_text LIKE 'SELECT `id` , `note` FROM `%s`%%'".formatted(db.name());
    db.run(
        "TRUNCATE performance_schema.events_statements_summary_by_digest", // or it may be full
        "CREATE TABLE t (id INT PRIMARY KEY, secret TEXT, note TEXT)",
        "INSERT INTO t " + Numbers.select(2000, "n, '%s', '%s'".formatted(SECRET, PUBLIC)),
        "CREATE TABLE backlog (id INT PRIMARY KEY)");
    String dataDir = "dataDir=" + folder;
    try (Mirror slow =
        db.openMirror(dataDir, "excludeColumns=t.secret", "rateLimiterRowCountPerSecond=200")) {
      Await.until(
          "the copy has begun",
          () -> slow.number("SELECT SUM(rows_copied) FROM mz_internal.mz_table_statuses") > 0);
    }
    db.run(
        "INSERT INTO backlog " + Numbers.select(100_000, "n"),
        "ALTER TABLE t RENAME COLUMN secret TO note, RENAME COLUMN note TO secret");
    long before = db.mysql().number(sentAsNote);

    db.openMirror(dataDir, "excludeColumns=t.secret").sync().close();

    assertThat(db.mysql().number(sentAsNote)).isPositive().isEqualTo(before);
  }

  private String filesAsText() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file, ISO_8859_1));
      }
    }
    return text.toString();
  }

  @Test
  void textColumnsHoldMySqlsTextByCopyAndByBinlog() throws SQLException {
    String values = ", 'b', '0000-00-00', '-01:00:00.5', '{\"a\":1.0}', 1.5, 'x')";
    db.run(
        "SET sql_mode = ''",
        "CREATE TABLE t (id INT PRIMARY KEY, e ENUM('b','a'), d DATE, tm TIME(2), j JSON,"
            + " m DECIMAL(5,2), s CHAR(2))",
        "INSERT INTO t VALUES (1" + values);
    Mirror mirror = db.openMirror("textColumns=e,d,tm,j,m,s").sync();
    db.run(
        "INSERT INTO t VALUES (2" + values,
        "ALTER TABLE t MODIFY e ENUM('b','a','c')",
        "INSERT INTO t (id, e) VALUES (3, 'a'), (4, 'c')");
    String asText = "CONCAT(e), CONCAT(d), CONCAT(tm), CONCAT(j), CONCAT(m), s";
    assertThat(mirror.sync().rows("SELECT * FROM t ORDER BY e, id"))
        .isEqualTo(db.mysql().rows("SELECT id, " + asText + " FROM t ORDER BY 2, 1"));
    assertThat(Reloads.of(mirror)).isEmpty();
  }

  @Test
  void tableWithAnExcludedKeyFailsAloneOrIsSkipped() throws SQLException {
    db.run("CREATE TABLE bad (k INT PRIMARY KEY)", "CREATE TABLE good (id INT PRIMARY KEY, k INT)");
    Mirror mirror = db.openMirror("excludeColumns=k").sync();
    db.run("INSERT INTO bad VALUES (1)", "INSERT INTO good VALUES (1, 2)");
    assertThat(mirror.sync().rows("SELECT * FROM good")).containsExactly(row(1));
    assertThat(
            mirror.value("SELECT error FROM mz_internal.mz_table_statuses WHERE status = 'failed'"))
        .contains("`k`", "primary key");
    assertThatThrownBy(() -> mirror.rows("SELECT * FROM bad"))
        .hasMessageContaining("excludeColumns");
    assertThat(db.openMirror("excludeColumns=k", "skipUnsupportedTables=true").sync().tables())
        .containsExactly("good");

    db.run("ALTER TABLE bad ADD id INT NOT NULL DEFAULT 5, DROP PRIMARY KEY, ADD PRIMARY KEY (id)");
    assertThat(mirror.sync().rows("SELECT * FROM bad")).containsExactly(row(5));
  }

  @Test
  void filtersHoldForLaterTablesAndAnExcludedParentStillCascades() throws SQLException {
    db.run(
        "CREATE TABLE parent (id INT PRIMARY KEY)",
        "CREATE TABLE in_child (id INT PRIMARY KEY, p INT, v INT, KEY (v),"
            + " FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)",
        "INSERT INTO parent VALUES (1), (2)",
        "INSERT INTO in_child VALUES (1, 1, 1), (2, 2, 2)");
    Mirror mirror =
        db.openMirror("includeTables=in_*", "excludeTables=*_not", "orderByOnlyPrimaryKey=true")
            .sync();
    db.run(
        "DELETE FROM parent WHERE id = 1",
        "CREATE TABLE in_late (id INT)",
        "CREATE TABLE in_not (id INT)",
        "CREATE TABLE other (id INT)");
    assertThat(mirror.sync().tables()).containsExactly("in_child", "in_late");
    mirror.assertSameRows(db.mysql(), "SELECT * FROM in_child");
    assertThat(Reloads.of(mirror)).isEmpty();
  }

  @Test
  void optionsChangedBetweenRunsTakeEffect() throws SQLException {
    db.run(
        "CREATE TABLE a (id INT PRIMARY KEY, x INT, y INT, KEY (x)) SELECT 1 id, 2 x, 3 y",
        "CREATE TABLE b SELECT 1 id",
        "CREATE TABLE c SELECT 1 id");
    db.openMirror("dataDir=" + folder, "excludeTables=b", "excludeColumns=x").sync().close();
    Mirror mirror =
        db.openMirror("dataDir=" + folder, "excludeTables=c", "excludeColumns=y").sync();
    assertThat(mirror.tables()).containsExactly("a", "b");
    assertThat(mirror.rows("SELECT * FROM a WHERE x = 2")).containsExactly(row(1, 2));
  }

  @Test
  @Tag("slow")
  void newDatabasesAppearAndNamesFoldAsOnTheServer() throws SQLException {
    try (MySqlServer server = MySqlServer.start("--lower-case-table-names=1");
        Session mysql = server.connect("");
        Mirror mirror = server.openMirror("").sync()) {
      mysql.run(
          "CREATE DATABASE Shop",
          "CREATE TABLE SHOP.Items (id INT PRIMARY KEY)",
          "INSERT INTO shop.ITEMS VALUES (1)",
          "ALTER TABLE sHop.iTems ADD v INT DEFAULT 2, RENAME TO Shop.Goods");
      mirror.assertSameRows(mysql, "SELECT * FROM SHOP.GOODS");
      assertThat(Reloads.of(mirror)).isEmpty();
      mysql.run("DROP DATABASE SHOP");
      assertThat(mirror.sync().rows("SELECT table_name FROM mz_internal.mz_table_statuses"))
          .isEmpty();
    }
  }
}
