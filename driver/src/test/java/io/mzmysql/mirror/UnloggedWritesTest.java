package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that change with no row event are reloaded, and other tables are left alone. */
class UnloggedWritesTest {
  @RegisterExtension final TestDatabase other = new TestDatabase();
  @RegisterExtension final TestDatabase db = new TestDatabase();
  private String user;

  @BeforeEach
  void createTablesAndAccount() throws SQLException {
    user = db.name() + "_reader";
    db.mysql()
        .runScript(
            """
        CREATE TABLE t (id INT PRIMARY KEY);
        CREATE TABLE log LIKE t;
        CREATE TABLE log_of_log LIKE t;
        CREATE TABLE idle LIKE t;
        CREATE TABLE parent (id INT PRIMARY KEY, v INT);
        CREATE TABLE child (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES parent (id) ON DELETE CASCADE);
        INSERT INTO parent VALUES (1, 1), (2, 2);
        INSERT INTO child VALUES (1), (2);
        INSERT INTO idle VALUES (7), (8);
        CREATE TRIGGER a AFTER INSERT ON t FOR EACH ROW INSERT INTO log VALUES (NEW.id);
        CREATE TRIGGER b AFTER INSERT ON log FOR EACH ROW INSERT INTO `log_of_log` VALUES (NEW.id);
        CREATE FUNCTION noted(x INT) RETURNS INT DETERMINISTIC BEGIN INSERT INTO log VALUES (x); RETURN x; END;
        CREATE VIEW through AS SELECT * FROM t;
        CREATE TABLE ${other}.outside LIKE t;
        CREATE TRIGGER ${other}.c AFTER INSERT ON ${other}.outside FOR EACH ROW INSERT INTO ${db}.log VALUES (NEW.id);
        CREATE VIEW ${other}.way_in AS SELECT * FROM ${db}.t;
        CREATE USER ${db}_reader IDENTIFIED BY 'Passw0rd';
        GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO ${db}_reader;
        """
                .replace("${other}", other.name())
                .replace("${db}", db.name()));
  }

  @AfterEach
  void dropAccount() throws SQLException {
    db.run("DROP USER " + user);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ALL ON *.* | INSERT INTO t SELECT id FROM idle            | t log log_of_log
          ALL ON *.* | DELETE FROM parent WHERE id = 1              | parent child
          ALL ON *.* | INSERT INTO %s.outside VALUES (1)            | log log_of_log
          ALL ON *.* | INSERT INTO through VALUES (1)               | all
          ALL ON *.* | UPDATE idle SET id = noted(id + 10)          | all
          ALL ON *   | INSERT INTO t VALUES (1.0)                   | t log log_of_log
          ALL ON *   | INSERT INTO %s.way_in VALUES (1)             | all
          SELECT ON * | INSERT INTO t VALUES (1)                    | all
          """)
  void statementReloadsWhatTheAccountCannotRuleOut(String grant, String statement, String reloaded)
      throws SQLException {
    Mirror mirror = openWith(grant);
    db.run("SET binlog_format = STATEMENT", statement.replace("%s", other.name()));

    mirror.assertSameTables(db.mysql());
    assertThat(mirror.reloadedTables())
        .containsExactlyInAnyOrderElementsOf(
            reloaded.equals("all") ? mirror.tables() : List.of(reloaded.split(" ")));
  }

  @Test
  void cascadeThroughAnUnseenTableReloadsItsChild() throws SQLException {
    db.run(
        "CREATE TABLE below (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES child (id) ON DELETE CASCADE ON UPDATE CASCADE)",
        "INSERT INTO below VALUES (1), (2)",
        "GRANT SELECT ON idle TO " + user,
        "GRANT SELECT ON parent TO " + user);
    Mirror mirror = openWith("SELECT ON below");
    db.run("DELETE FROM idle WHERE id = 7", "UPDATE parent SET v = 5");
    assertThat(mirror.sync().reloadedTables()).isEmpty();

    db.run("DELETE FROM parent WHERE id = 1");
    mirror.assertSameRows(db.mysql(), "SELECT * FROM below");
    assertThat(mirror.reloadedTables()).isSubsetOf("below");
  }

  private Mirror openWith(String grant) throws SQLException {
    db.run("GRANT " + grant + " TO " + user);
    return db.openMirror("user=" + user, "password=Passw0rd").sync();
  }
}
