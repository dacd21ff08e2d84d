package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Text from users and from upstream stays text, and stays out of the status. */
class ContainmentTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void sqlReachesNoFeatureOfTheEmbeddedDatabase(@TempDir Path folder) throws Exception {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    Path in = Files.writeString(folder.resolve("in"), "SELECT 1");
    Path out = folder.resolve("out");
    for (String sql :
        List.of(
            "SELECT FILE_READ('%s') FROM t".formatted(in),
            "SELECT LOAD_FILE('%s') FROM t".formatted(in),
            "SELECT * FROM CSVREAD('%s')".formatted(in),
            "RUNSCRIPT FROM '%s'".formatted(in),
            "SELECT FILE_WRITE('x', '%s') FROM t".formatted(out),
            "CALL CSVWRITE('%s', 'SELECT 1')".formatted(out),
            "SELECT * FROM t INTO OUTFILE '%s'".formatted(out),
            "SCRIPT TO '%s'".formatted(out),
            "BACKUP TO '%s'".formatted(out),
            "CREATE ALIAS p FOR 'java.lang.Math.random'",
            "CREATE LINKED TABLE l('', 'jdbc:h2:mem:', '', '', 't')",
            "SELECT * FROM information_schema.settings",
            "SELECT H2VERSION()",
            "SET EXCLUSIVE 1",
            "SHUTDOWN")) {
      assertThatThrownBy(() -> db.mirror().run(sql), sql).isInstanceOf(SQLException.class);
    }
    assertThat(out).doesNotExist();
    db.assertSameTables();
  }

  @Test
  void namesLabelsCommentsAndViewsFullOfQuotesStayText() throws SQLException {
    String name = "`a``\"'; -- ? /* %s {x} \\`";
    String text = "'x''`\"); -- ? \\\\'";
    String create =
        "CREATE TABLE %%s (%1$s VARCHAR(40) PRIMARY KEY, e ENUM(%2$s) DEFAULT %2$s COMMENT %2$s)"
            .formatted(name.replace("%", "%%"), text);
    db.run(create.formatted(name), "INSERT INTO %s VALUES (%s, DEFAULT)".formatted(name, text));
    db.mirror().sync();
    db.run(
        create.formatted("live"),
        "INSERT INTO live SELECT * FROM " + name,
        "CREATE VIEW v AS SELECT %1$s, e, %2$s AS literal FROM %1$s".formatted(name, text));
    db.assertSameTables();
    db.assertSameRows(
        "SELECT v.%1$s, literal, COUNT(*) AS n FROM v JOIN live USING (e) GROUP BY 1, 2 ORDER BY 1"
            .formatted(name));
  }

  @Test
  void statusHoldsNoStatementTextOrRowData() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY, note TEXT)");
    Mirror mirror = db.mirror().sync();
    db.run(
        "SET binlog_format = STATEMENT",
        "INSERT INTO t VALUES (1, 'confidential')",
        "ALTER TABLE t ADD c TEXT DEFAULT (CONCAT('confidential', id))");
    db.assertSameTables();
    assertThat(mirror.reloadedTables()).containsExactly("t");
    for (String table : List.of("source_statuses", "source_status_history", "table_statuses")) {
      assertThat(mirror.rows("SELECT * FROM mz_internal.mz_" + table).toString())
          .doesNotContain("confidential", MySqlServer.PASSWORD);
    }
  }
}
